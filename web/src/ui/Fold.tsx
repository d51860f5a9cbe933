import { ChevronRight } from "lucide-react";
import { type ReactNode, useEffect, useRef } from "react";

type Props = {
  label: string;
  open?: boolean;
  /** Opens it on becoming true, and never closes it under the user's hands. */
  reveal?: boolean;
  children: ReactNode;
};

export function Fold({ label, open, reveal, children }: Props) {
  const details = useRef<HTMLDetailsElement>(null);
  const unfold = () => details.current?.setAttribute("open", "");
  useEffect(() => {
    if (reveal) details.current?.setAttribute("open", "");
  }, [reveal]);
  return (
    // A browser cannot point at a wrong field that is folded away.
    <details ref={details} open={open} onInvalid={unfold}>
      <summary className="caption flex items-center gap-1 rounded hover:text-ink">
        <ChevronRight className="size-3 [[open]>summary>&]:rotate-90" /> {label}
      </summary>
      <div className="mt-2.5 space-y-3">{children}</div>
    </details>
  );
}

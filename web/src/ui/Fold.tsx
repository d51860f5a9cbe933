import { ChevronRight } from "lucide-react";
import type { ReactNode } from "react";

export function Fold({ label, open, children }: { label: string; open?: boolean; children: ReactNode }) {
  return (
    <details open={open}>
      <summary className="caption flex items-center gap-1 rounded hover:text-ink">
        <ChevronRight className="size-3 [[open]>summary>&]:rotate-90" /> {label}
      </summary>
      <div className="mt-2.5 space-y-3">{children}</div>
    </details>
  );
}

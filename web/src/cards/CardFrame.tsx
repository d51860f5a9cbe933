import { Check, type LucideIcon } from "lucide-react";
import type { ReactNode } from "react";
import type { BatchView } from "../api/schema";
import { useT } from "../i18n";

type Props = {
  card: Pick<BatchView, "state">;
  icon: LucideIcon;
  title: string;
  /** Stands in the header in place of the outcome. */
  aside?: ReactNode;
  /** Shown only while the card is open. */
  actions?: ReactNode;
  children: ReactNode;
};

export function CardFrame({ card: { state }, icon: Icon, title, aside, actions, children }: Props) {
  const t = useT();
  const isOpen = state === "open";
  const outcome = !isOpen && (
    <span className={`flex items-center gap-1 ${state === "approved" ? "text-go" : ""}`}>
      {state === "approved" && <Check className="size-3.5" />} {t.cards.states[state]}
    </span>
  );
  return (
    <section aria-label={title} className={`rounded-xl border ${isOpen ? "border-rule bg-raised shadow-float" : ""}`}>
      <header className="caption flex items-center gap-1.5 px-3.5 pt-3">
        <Icon className="size-3.5" />
        <h2 className="mr-auto font-medium">{title}</h2>
        {aside ?? outcome}
      </header>
      <div className="space-y-3 px-3.5 pt-2.5 pb-3.5">{children}</div>
      {isOpen && <footer className="sticky bottom-0 space-y-2 rounded-b-xl border-t bg-raised p-3">{actions}</footer>}
    </section>
  );
}

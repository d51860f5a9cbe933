import { Check } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { useT } from "../i18n";
import { Button } from "./Button";
import { ErrorText } from "./feedback";
import { submitOnEnter } from "./keys";

type PartProps = { title: string; hint?: string; action?: ReactNode; children?: ReactNode };

/** A titled part of Settings. */
export const Part = ({ title, hint, action, children }: PartProps) => (
  <section aria-label={title} className="space-y-3 not-first:border-t">
    <header>
      <div className="flex items-center justify-between gap-3">
        <h3 className="text-base font-semibold">{title}</h3>
        {action}
      </div>
      {hint && <p className="mt-1 text-muted">{hint}</p>}
    </header>
    {children}
  </section>
);

type FieldsProps = ComponentProps<"form"> & { send: (data: FormData, form: HTMLFormElement) => void };

export const Fields = ({ send, ...form }: FieldsProps) => (
  <form
    spellCheck={false}
    onKeyDown={submitOnEnter}
    onSubmit={(event) => {
      event.preventDefault();
      send(new FormData(event.currentTarget), event.currentTarget);
    }}
    {...form}
  />
);

export const textIn = (data: FormData, name: string) => String(data.get(name) ?? "");

type Saving = { error: Error | null; isPending: boolean; isSuccess: boolean };

/** The end of a form: its button, and what came of it. */
export function Save({ saving, children }: { saving: Saving; children?: ReactNode }) {
  const t = useT();
  return (
    <>
      <ErrorText error={saving.error} />
      <footer className="flex items-center gap-2">
        <Button type="submit" tone="solid" disabled={saving.isPending}>
          {t.save}
        </Button>
        {children}
        {saving.isSuccess && (
          <span role="status" className="flex items-center gap-1 text-muted">
            <Check /> {t.settings.saved}
          </span>
        )}
      </footer>
    </>
  );
}

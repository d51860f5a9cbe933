import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import type { ComponentProps, ReactNode } from "react";
import { studioChanged } from "../api/queries";
import type { StudioView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { submitOnEnter } from "../ui/keys";

const MICROS = 1_000_000;

export const microsIn = (data: FormData, name: string) => Math.round(Number(data.get(name)) * MICROS);
export const currencyIn = (data: FormData, name = "currency") => String(data.get(name)).toUpperCase();

type FieldProps = ComponentProps<typeof TextField>;

export const AmountField = ({ micros, ...field }: FieldProps & { micros?: number | null }) => (
  <TextField
    type="number"
    min={0}
    max={MICROS}
    step="any"
    defaultValue={micros == null ? "" : micros / MICROS}
    {...field}
  />
);

export function CurrencyField(field: Partial<FieldProps>) {
  const t = useT();
  return (
    <TextField
      label={t.settings.currency}
      name="currency"
      required
      maxLength={3}
      pattern="[A-Za-z]{3}"
      title={t.settings.currencyHint}
      {...field}
    />
  );
}

type Props = {
  title: string;
  hint: string;
  save: (data: FormData) => Promise<StudioView>;
  children: ReactNode;
};

/** A part of Settings that is saved as one. Its fields hold their own values. */
export function Form({ title, hint, save, children }: Props) {
  const t = useT();
  const change = useMutation({
    mutationFn: save,
    onSuccess: studioChanged,
  });
  return (
    <form
      aria-label={title}
      className="space-y-3"
      spellCheck={false}
      onChange={() => change.reset()}
      onKeyDown={submitOnEnter}
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate(new FormData(event.currentTarget));
      }}
    >
      <div>
        <h3 className="text-base font-semibold">{title}</h3>
        <p className="mt-1 text-muted">{hint}</p>
      </div>
      {children}
      <ErrorText error={change.error} />
      <footer className="flex items-center gap-2 pt-1">
        <Button type="submit" tone="solid" disabled={change.isPending}>
          {t.save}
        </Button>
        {change.isSuccess && (
          <span role="status" className="flex items-center gap-1 text-muted">
            <Check /> {t.settings.saved}
          </span>
        )}
      </footer>
    </form>
  );
}

import { useMutation } from "@tanstack/react-query";
import type { ComponentProps, ReactNode } from "react";
import { studioChanged } from "../api/queries";
import type { StudioView } from "../api/schema";
import { useT } from "../i18n";
import { TextField } from "../ui/fields";
import { Fields, Part, Save } from "../ui/forms";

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
  const change = useMutation({ mutationFn: save, onSuccess: studioChanged });
  return (
    <Part title={title} hint={hint}>
      <Fields
        aria-label={title}
        className="space-y-3"
        send={(data) => change.mutate(data)}
        onChange={() => change.reset()}
      >
        {children}
        <Save saving={change} />
      </Fields>
    </Part>
  );
}

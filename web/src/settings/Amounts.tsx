import { Plus, X } from "lucide-react";
import { useState } from "react";
import { newId } from "../api/client";
import type { MoneyInput } from "../api/schema";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { AmountField, CurrencyField, currencyIn, microsIn } from "./Form";

type Row = Partial<MoneyInput> & { id: string };

export const amountsIn = (data: FormData): MoneyInput[] =>
  data.getAll("row").map((id) => ({ micros: microsIn(data, `${id}`), currency: currencyIn(data, `${id}:currency`) }));

type Props = { saved: MoneyInput[]; label: string; add: string; remove: string };

/** A form's fields for an amount in each of several currencies. */
export function Amounts({ saved, label, add, remove }: Props) {
  const t = useT();
  const [rows, setRows] = useState<Row[]>(() => saved.map((amount) => ({ ...amount, id: newId() })));
  return (
    <>
      {rows.map((row) => (
        <div key={row.id} className="grid grid-cols-[2fr_1fr_auto] items-end gap-3">
          <input type="hidden" name="row" value={row.id} />
          <AmountField label={label} name={row.id} required micros={row.micros} />
          <CurrencyField
            name={`${row.id}:currency`}
            defaultValue={row.currency ?? (rows.length > 1 ? "" : t.settings.usualCurrency)}
          />
          <IconButton icon={X} label={remove} onClick={() => setRows(rows.filter((each) => each !== row))} />
        </div>
      ))}
      <Button onClick={() => setRows([...rows, { id: newId() }])}>
        <Plus /> {add}
      </Button>
    </>
  );
}

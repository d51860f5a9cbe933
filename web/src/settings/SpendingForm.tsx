import { Plus, X } from "lucide-react";
import { useEffect, useState } from "react";
import { api, newId, ok } from "../api/client";
import { refetch } from "../api/queries";
import type { MoneyInput, StudioView } from "../api/schema";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { Checkbox } from "../ui/fields";
import { AmountField, CurrencyField, currencyIn, Form, microsIn } from "./Form";

type Row = Partial<MoneyInput> & { id: string };

export function SpendingForm({ studio: { preferences, allowances } }: { studio: StudioView }) {
  const t = useT();
  const [rows, setRows] = useState<Row[]>(() => allowances.map(({ limit }) => ({ ...limit, id: newId() })));
  // Work since the page opened has used some of each allowance.
  useEffect(() => refetch("studio"), []);
  function save(data: FormData) {
    const monthly_limits = rows.map(({ id }) => ({
      micros: microsIn(data, id),
      currency: currencyIn(data, `${id}:currency`),
    }));
    return ok(
      api.PUT("/api/preferences", {
        body: { ...preferences, monthly_limits, confirm_small_edits: data.has("confirm") },
      }),
    );
  }
  return (
    <Form title={t.settings.sections.spending} hint={t.settings.limitHint} save={save}>
      {allowances.map(({ limit, left }) => (
        <div key={limit.currency} className="space-y-2 rounded-lg bg-wash p-3">
          <p className="font-medium tabular-nums">{t.settings.left(left.text, limit.text)}</p>
          <div className="h-1 rounded bg-line">
            <div className="h-full rounded bg-ink" style={{ width: `${(100 * left.micros) / (limit.micros || 1)}%` }} />
          </div>
        </div>
      ))}
      {rows.map((row) => (
        <div key={row.id} className="grid grid-cols-[2fr_1fr_auto] items-end gap-3">
          <AmountField label={t.settings.limit} name={row.id} required micros={row.micros} />
          <CurrencyField
            name={`${row.id}:currency`}
            defaultValue={row.currency ?? (rows.length > 1 ? "" : t.settings.usualCurrency)}
          />
          <IconButton
            icon={X}
            label={t.settings.removeLimit}
            onClick={() => setRows(rows.filter((each) => each !== row))}
          />
        </div>
      ))}
      <Button onClick={() => setRows([...rows, { id: newId() }])}>
        <Plus /> {t.settings.addLimit}
      </Button>
      <div className="border-t pt-4">
        <Checkbox
          label={t.settings.confirmSmall}
          hint={t.settings.confirmSmallHint}
          name="confirm"
          defaultChecked={preferences.confirm_small_edits}
        />
      </div>
    </Form>
  );
}

import { useEffect } from "react";
import { api, ok } from "../api/client";
import { refetch } from "../api/queries";
import type { StudioView } from "../api/schema";
import { useT } from "../i18n";
import { Bar } from "../ui/feedback";
import { Checkbox } from "../ui/fields";
import { Amounts, amountsIn } from "./Amounts";
import { Form } from "./Form";

export function SpendingForm({ studio: { account, preferences, allowances } }: { studio: StudioView }) {
  const t = useT();
  const hint = account.is_admin ? t.settings.limitHint : t.team.ownLimitHint(t.say(account.whom_to_ask));
  // Work since the page opened has used some of each allowance.
  useEffect(() => refetch("studio"), []);
  function save(data: FormData) {
    return ok(
      api.PUT("/api/preferences", {
        body: { ...preferences, monthly_limits: amountsIn(data), confirm_small_edits: data.has("confirm") },
      }),
    );
  }
  return (
    <Form title={t.settings.sections.spending} hint={hint} save={save}>
      {allowances.map(({ limit, left }) => (
        <div key={limit.currency} className="space-y-2 rounded-lg bg-wash p-3">
          <p className="font-medium tabular-nums">{t.settings.left(left.short, limit.short)}</p>
          <Bar label={limit.currency} fraction={left.micros / (limit.micros || 1)} />
        </div>
      ))}
      {!account.is_admin && !allowances.length && <p className="rounded-lg bg-wash p-3">{t.team.nothingGranted}</p>}
      <Amounts
        saved={preferences.monthly_limits ?? []}
        label={t.settings.limit}
        add={t.settings.addLimit}
        remove={t.settings.removeLimit}
      />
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

import { useState } from "react";
import { api, at, ok } from "../api/client";
import { useStudio } from "../api/queries";
import type { MemberView } from "../api/schema";
import { useT } from "../i18n";
import { Amounts, amountsIn } from "../settings/Amounts";
import { Button } from "../ui/Button";
import { Badge } from "../ui/feedback";
import { Checkbox } from "../ui/fields";
import { Fields, Part, Save } from "../ui/forms";
import { Line } from "./parts";
import { useChange, useSpending } from "./queries";

export function Members({ members }: { members: MemberView[] }) {
  const { team: t } = useT();
  return (
    <Part title={t.members} hint={t.membersHint}>
      <ul className="divide-y">
        {members.map((member) => (
          <Member key={member.id} member={member} />
        ))}
      </ul>
    </Part>
  );
}

function Member({ member }: { member: MemberView }) {
  const { team: t, money, runningTotal } = useT();
  const [isOpen, setOpen] = useState(false);
  const isMe = useStudio()?.account.id === member.id;
  const spending = useSpending().data;
  const spent = spending?.lines.filter((line) => line.member_id === member.id && line.month === spending.month) ?? [];
  const name = member.name ?? t.ranks.owner;
  const granted = member.allowances.length ? t.aMonth(money(member.allowances)) : t.noAllowance;
  const details = [
    member.rank === "member" ? granted : t.needsNone,
    spent.length > 0 && t.spent(runningTotal(spent.map((line) => line.total))),
  ];
  return (
    <li>
      <Line
        name={
          <>
            {name}
            {member.name && member.rank !== "member" && <Badge>{t.ranks[member.rank]}</Badge>}
            {isMe && <Badge>{t.you}</Badge>}
            {!member.active && <Badge tone="caution">{t.off}</Badge>}
          </>
        }
        detail={details.filter(Boolean).join("\n")}
      >
        {member.rank !== "owner" && !isMe && (
          <Button aria-label={t.manageOne(name)} aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
            {t.manage}
          </Button>
        )}
      </Line>
      {isOpen && <MemberForm member={member} onDone={() => setOpen(false)} />}
    </li>
  );
}

function MemberForm({ member, onDone }: { member: MemberView; onDone: () => void }) {
  const { team: t, cancel } = useT();
  const save = useChange((data: FormData) => {
    const body = { allowances: amountsIn(data), is_admin: data.has("admin"), active: !data.has("off") };
    return ok(api.PATCH("/api/team/members/{member_id}", { ...at({ member_id: member.id }), body }));
  });
  return (
    <Fields send={(data) => save.mutate(data, { onSuccess: onDone })} className="mb-3 space-y-3 rounded-lg border p-3">
      <Amounts saved={member.allowances} label={t.allowance} add={t.addAllowance} remove={t.removeAllowance} />
      <Checkbox label={t.ranks.admin} hint={t.adminHint} name="admin" defaultChecked={member.rank === "admin"} />
      <Checkbox label={t.switchOff} hint={t.switchOffHint} name="off" defaultChecked={!member.active} />
      <Save saving={save}>
        <Button tone="quiet" onClick={onDone}>
          {cancel}
        </Button>
      </Save>
    </Fields>
  );
}

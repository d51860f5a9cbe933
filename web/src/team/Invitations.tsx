import { api, at, ok } from "../api/client";
import { LIMITS } from "../api/rules";
import type { InvitationView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { Fields, Part, textIn } from "../ui/forms";
import { Line, ShownOnce } from "./parts";
import { useChange } from "./queries";

const LOOPBACK = ["127.0.0.1", "localhost", "[::1]"];

export function Invitations({ invitations }: { invitations: InvitationView[] }) {
  const { team: t, time } = useT();
  const invite = useChange((note: string) => ok(api.POST("/api/team/invitations", { body: { note } })));
  const withdraw = useChange((invitation_id: string) =>
    ok(api.DELETE("/api/team/invitations/{invitation_id}", at({ invitation_id }))).then(invite.reset),
  );
  return (
    <Part title={t.invitations} hint={t.invitationsHint}>
      <Fields
        send={(data, form) => invite.mutate(textIn(data, "note"), { onSuccess: () => form.reset() })}
        className="flex items-end gap-2"
      >
        <TextField label={t.invitationNote} name="note" maxLength={LIMITS.line} className="flex-1" />
        <Button type="submit" disabled={invite.isPending}>
          {t.makeLink}
        </Button>
      </Fields>
      <ErrorText error={invite.error ?? withdraw.error} />
      {invite.data && (
        <>
          <ShownOnce label={t.link} secret={`${location.origin}/invite#${invite.data.secret}`} hint={t.linkOnce} />
          {LOOPBACK.includes(location.hostname) && <p className="text-caution">{t.onlyHere}</p>}
        </>
      )}
      <ul className="divide-y empty:hidden">
        {invitations.map(({ id, note, expires_at }) => (
          <li key={id}>
            <Line name={note || t.anInvitation} detail={t.expires(time(expires_at))}>
              <Button disabled={withdraw.isPending} onClick={() => withdraw.mutate(id)}>
                {t.withdraw}
              </Button>
            </Line>
          </li>
        ))}
      </ul>
    </Part>
  );
}

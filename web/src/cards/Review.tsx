import { LIMITS } from "../api/rules";
import { useT } from "../i18n";
import { ApproveButton, Button, singly } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { TextArea } from "../ui/fields";
import { onEnter } from "../ui/keys";
import { useRemembered } from "../ui/storage";
import { useDecision } from "./decision";

export const changesKey = (cardId: string) => `changes:${cardId}`;

/** Approve, ask for changes or decline. */
export function Review({ cardId, approval }: { cardId: string; approval: string }) {
  const t = useT();
  const decision = useDecision(cardId);
  const [changes, setChanges] = useRemembered<string | null>(changesKey(cardId), null);
  const sendChanges = () => changes?.trim() && decision.decline(changes);
  return (
    <fieldset disabled={decision.isTaken} className="space-y-2">
      <ErrorText error={decision.error} />
      {changes === null ? (
        <div className="flex gap-2">
          <ApproveButton className="flex-1" onApprove={decision.approve}>
            {approval}
          </ApproveButton>
          <Button onClick={() => setChanges("")}>{t.cards.askChanges}</Button>
          <Button tone="quiet" onClick={singly(() => decision.decline())}>
            {t.cards.decline}
          </Button>
        </div>
      ) : (
        <>
          <TextArea
            label={t.cards.whatChanges}
            autoFocus
            rows={3}
            maxLength={LIMITS.message}
            value={changes}
            onChange={(event) => setChanges(event.target.value)}
            onKeyDown={onEnter(sendChanges)}
          />
          <div className="flex gap-2">
            <Button tone="solid" className="flex-1" disabled={!changes.trim()} onClick={sendChanges}>
              {t.cards.sendChanges}
            </Button>
            <Button tone="quiet" onClick={() => setChanges(null)}>
              {t.cancel}
            </Button>
          </div>
        </>
      )}
    </fieldset>
  );
}

import { LIMITS } from "../../api/rules";
import type { NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard, useBoardState } from "../../board/context";
import { usersOf } from "../../board/facts";
import { useT } from "../../i18n";
import { LinesField, TextArea } from "../../ui/fields";
import { onEnter } from "../../ui/keys";

export function SubjectFields({ node }: { node: NodeView }) {
  const { subject: t } = useT();
  const { outbox } = useBoard();
  const users = useBoardState(({ nodes }) => usersOf(node.id, nodes).length);
  return (
    <div className="space-y-2.5">
      <LinesField
        label={t.name}
        placeholder={t.kinds}
        maxLength={LIMITS.line}
        value={node.title}
        onKeyDown={onEnter(() => outbox.flush())}
        onChange={(event) => outbox.type(update(node, { title: event.target.value }))}
      />
      <TextArea
        label={t.looks}
        placeholder={t.looksHint}
        rows={3}
        maxLength={LIMITS.prompt}
        value={node.text}
        onChange={(event) => outbox.type(update(node, { text: event.target.value }))}
      />
      <p className="caption">{t.follows(users)}</p>
    </div>
  );
}

import type { Fields } from "../api/schema";
import { contested, hasWords, operationsOf } from "../board/batches";
import { useBoard, useBoardState } from "../board/context";
import { filled, valuesFor, wordsOn } from "../board/facts";
import { useT } from "../i18n";
import { Button } from "../ui/Button";

/** The words in `values`, for only those fields that the refused edit wrote. */
function wordsIn(values: Fields = {}, written: Fields = {}) {
  const recipe = written.recipe ? [values.recipe?.prompt, ...wordsOn(values.recipe?.layout)] : [];
  const plain = (["title", "text"] as const).map((name) => name in written && values[name]);
  return [...plain, ...recipe, written.shot && values.shot?.dialogue].filter(Boolean).join("\n");
}

export function Conflict() {
  const { saving: t, say } = useT();
  const { outbox } = useBoard();
  const batches = useBoardState((state) => contested(state.batches));
  const saved = useBoardState((state) => state.savedNodes);
  const refusal = batches[0]?.refusal;
  if (!refusal) return null;
  const sides = operationsOf(batches).flatMap((operation) => {
    const { node_id, fields } = operation;
    const theirs = saved[node_id];
    if (!hasWords(operation)) return [];
    const values = theirs ? valuesFor(theirs, saved) : {};
    return [
      { key: `${node_id}:mine`, label: t.mine, words: filled(wordsIn(fields, fields), values) },
      { key: `${node_id}:theirs`, label: t.theirs, words: filled(wordsIn(theirs, fields), values) },
    ];
  });
  return (
    <aside
      role="alert"
      tabIndex={-1}
      className="panel pointer-events-auto mb-auto w-lg max-w-full space-y-3 self-start p-4 outline-none"
    >
      <div>
        <h2 className="text-base font-semibold">{t.refused}</h2>
        <p className="text-muted">{say(refusal)}</p>
      </div>
      <dl className="grid grid-cols-2 gap-2 empty:hidden">
        {sides.map(({ key, label, words }) => (
          <div key={key} className="rounded-lg bg-wash p-2.5">
            <dt className="caption">{label}</dt>
            <dd className="max-h-40 overflow-y-auto whitespace-pre-wrap">{words || "—"}</dd>
          </div>
        ))}
      </dl>
      <div className="flex gap-2">
        <Button tone="solid" onClick={() => outbox.keepMine()}>
          {t.keepMine}
        </Button>
        <Button onClick={() => outbox.takeTheirs()}>{t.takeTheirs}</Button>
      </div>
    </aside>
  );
}

import type { Entry } from "../api/schema";
import { type Dictionary, useT } from "../i18n";
import { optionsOf } from "../ui/fields";

/** A standard field that was given no label has its key for one, which is not for reading. */
export const labelOf = ({ key, label }: Entry, t: Dictionary) =>
  optionsOf(t.brief.keys).find(([standard]) => standard === key && label === key)?.[1] ?? label;

/** The value, and what the user had given before if that differs. */
export function FieldValue({ entry: { value, was } }: { entry: Entry }) {
  const { brief: t } = useT();
  return (
    <>
      {value || <span className="text-muted">{t.undecided}</span>}
      {was && (
        <span className="ml-2 rounded bg-caution/12 px-1 text-xs text-caution">
          {t.was} <del className="text-caution">{was}</del>
        </span>
      )}
    </>
  );
}

import { useT } from "../i18n";
import { Modal } from "../ui/Modal";
import { KEYS, type Name } from "./commands";
import { capsOf } from "./input/caps";

/** The content of a `Dialog.Root`. */
export function Shortcuts() {
  const { commands, sheet } = useT().canvas;
  const rows = (...names: Name[]) => names.map((name) => [commands[name], KEYS[name]?.[0]]);
  const columns = {
    [sheet.view]: [
      [sheet.pan, `${sheet.space} ${sheet.drag}`],
      [sheet.zoom, `Mod ${sheet.scroll}`],
      ...rows("zoomIn", "zoomOut", "actualSize", "fit", "fitSelection", "search", "table", "menu", "shortcuts"),
    ],
    [sheet.arrange]: [
      ...rows("selectAll", "deselect"),
      [sheet.extend, `Shift ${sheet.click}`],
      [sheet.nudge, "← → ↑ ↓"],
      [sheet.straight, `Shift ${sheet.drag}`],
      [sheet.free, `Mod ${sheet.drag}`],
      ...rows("group", "ungroup", "members", "tidy", "rename", "edit"),
    ],
    [sheet.edit]: rows(
      "addText",
      "addImage",
      "addVideo",
      "addAudio",
      "addPoster",
      "addFact",
      "addSubject",
      "upload",
      "cut",
      "copy",
      "paste",
      "duplicate",
      "delete",
      "undo",
      "redo",
    ),
  };
  return (
    <Modal title={commands.shortcuts} className="w-240">
      <div className="grid gap-x-10 gap-y-6 p-5 md:grid-cols-3">
        {Object.entries(columns).map(([heading, entries]) => (
          <section key={heading}>
            <h3 className="caption mb-2 font-medium">{heading}</h3>
            <dl>
              {entries.map(([label, chord]) => (
                <div key={label} className="flex h-8 items-center justify-between gap-3 whitespace-nowrap">
                  <dt>{label}</dt>
                  <dd className="flex gap-1">
                    {capsOf(chord).map((cap) => (
                      <kbd
                        key={cap}
                        className="min-w-5.5 rounded-md bg-wash px-1.5 py-0.5 text-center font-sans text-xs"
                      >
                        {cap}
                      </kbd>
                    ))}
                  </dd>
                </div>
              ))}
            </dl>
          </section>
        ))}
      </div>
    </Modal>
  );
}

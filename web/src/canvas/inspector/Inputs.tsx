import { X } from "lucide-react";
import type { NodeView } from "../../api/schema";
import { useBoard, useBoardState } from "../../board/context";
import { useT } from "../../i18n";
import { IconButton } from "../../ui/Button";
import { optionsOf, Select } from "../../ui/fields";
import { NodeName } from "../../ui/NodeName";
import { Thumbnail } from "../../ui/pictures";
import { setInputs } from "../edits";
import { nameOf, pictureOf } from "../nodes/naming";

export function Inputs({ node }: { node: NodeView }) {
  const t = useT();
  const board = useBoard();
  const sources = useBoardState((state) => node.inputs.map((input) => state.nodes[input.node_id]));
  const roles = optionsOf(t.recipe.roles).filter(
    ([role]) => role !== "text" && (node.kind === "video" || !role.endsWith("_frame")),
  );
  return (
    <section className="space-y-2">
      <h3 className="font-medium">{t.recipe.inputs}</h3>
      {node.inputs.length === 0 && <p className="caption">{t.recipe.noInputs}</p>}
      {node.inputs.map((input, index) => {
        const source = sources[index];
        if (!source) return null;
        const name = nameOf(source, t);
        return (
          <div key={source.id} className="-mr-2 flex items-center gap-1.5">
            <Thumbnail assetId={pictureOf(source)?.id} kind={source.kind} size={64} className="size-8" />
            <NodeName id={source.id} className="flex-1 truncate">
              {input.slot && <span className="mr-1.5 text-muted">{t.imageSlot(input.slot)}</span>}
              {name}
            </NodeName>
            {source.kind === "image" && (
              <Select
                label={t.recipe.roleOf(name)}
                hideLabel
                className="w-28"
                value={input.role ?? "reference"}
                options={roles}
                onChange={(role) => setInputs(board, node, node.inputs.with(index, { ...input, role }))}
              />
            )}
            <IconButton
              icon={X}
              label={t.remove(name)}
              onClick={() => setInputs(board, node, node.inputs.toSpliced(index, 1))}
            />
          </div>
        );
      })}
    </section>
  );
}

import { X } from "lucide-react";
import { ROLES } from "../../api/rules";
import type { NodeView } from "../../api/schema";
import { useBoard, useBoardState } from "../../board/context";
import { useT } from "../../i18n";
import { IconButton } from "../../ui/Button";
import { Fold } from "../../ui/Fold";
import { Select } from "../../ui/fields";
import { NodeName, ShotNumber } from "../../ui/NodeName";
import { Thumbnail } from "../../ui/pictures";
import { setInputs } from "../edits";
import { nameOf, pictureOf, portraitsOf } from "../nodes/naming";

const MOST_UNFOLDED = 8;

const rolesFor = ({ kind, recipe }: NodeView) =>
  (kind === "image" || kind === "video") && !recipe.cut ? ROLES[recipe.layout ? "poster" : kind] : [];

export function Inputs({ node }: { node: NodeView }) {
  const t = useT();
  const board = useBoard();
  const sources = useBoardState((state) => node.inputs.map((input) => state.nodes[input.node_id]));
  const roles = rolesFor(node);
  const rows = node.inputs.map((input, index) => {
    const source = sources[index];
    if (!source) return null;
    const [name, role] = [nameOf(source, t), input.role ?? "reference"];
    const assetId =
      source.kind === "subject" ? portraitsOf(source, board.store.getState().nodes)[0] : pictureOf(source)?.id;
    return (
      <div key={source.id} className="-mr-2 flex items-center gap-1.5">
        <Thumbnail assetId={assetId} kind={source.kind} size={64} className="size-8" />
        <NodeName id={source.id} className="flex-1 truncate">
          {input.slot && node.recipe.prompt && <span className="mr-1.5 text-muted">{t.imageSlot(input.slot)}</span>}
          <ShotNumber id={source.id} />
          {name}
        </NodeName>
        {source.kind === "video" && role === "first_frame" && <span className="caption">{t.recipe.itsEnd}</span>}
        {source.kind === "image" && roles.length > 0 && (
          <Select
            label={t.recipe.roleOf(name)}
            hideLabel
            className="w-28"
            value={role}
            options={[...new Set([...roles, role])].map((each) => [each, t.recipe.roles[each]])}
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
  });
  return (
    <section className="space-y-2">
      <h3 className="font-medium">{node.kind === "subject" ? t.subject.pictures : t.recipe.inputs}</h3>
      {rows.length === 0 && <p className="caption">{t.recipe.noInputs}</p>}
      {rows.length > MOST_UNFOLDED ? <Fold label={t.node.count(rows.length)}>{rows}</Fold> : rows}
    </section>
  );
}

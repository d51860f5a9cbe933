import { Expand } from "lucide-react";
import type { NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard } from "../../board/context";
import { useT } from "../../i18n";
import { IconButton } from "../../ui/Button";
import { DownloadLink, Lightbox, measuresOf, Thumbnail } from "../../ui/pictures";
import { nameOf, pictureOf } from "../nodes/naming";
import { Compare } from "./Compare";

export function Takes({ node }: { node: NodeView }) {
  const t = useT();
  const { outbox } = useBoard();
  const picture = pictureOf(node);
  const name = nameOf(node, t);
  if (!picture) return null;
  const choose = (take_id: string) => take_id !== node.take_id && outbox.commit([update(node, { take_id })]);
  return (
    <section>
      <div className="-mt-1.5 -mr-2 flex items-center">
        <h3 className="shrink-0 font-medium">{t.recipe.takes}</h3>
        <span className="caption mr-auto ml-2 truncate">{measuresOf(picture, t)}</span>
        {node.takes.length > 1 && <Compare node={node} onChoose={choose} />}
        <Lightbox assetId={picture.id} kind={picture.kind} name={name}>
          <IconButton icon={Expand} label={t.viewLarge(name)} />
        </Lightbox>
        <DownloadLink assetId={picture.id} />
      </div>
      <div className="mt-1 flex flex-wrap gap-2.5">
        {node.takes.map((take, index) => (
          <button
            key={take.id}
            type="button"
            aria-label={t.recipe.take(index + 1)}
            aria-pressed={take.id === node.take_id}
            className="rounded-md ring-ink ring-offset-2 ring-offset-raised aria-pressed:ring-[1.5px]"
            onClick={() => choose(take.id)}
          >
            <Thumbnail assetId={take.asset.id} className="size-14" />
          </button>
        ))}
      </div>
    </section>
  );
}

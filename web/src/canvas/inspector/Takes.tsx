import { Download, Expand } from "lucide-react";
import { saveTake } from "../../api/files";
import type { NodeView } from "../../api/schema";
import { update } from "../../board/batches";
import { useBoard } from "../../board/context";
import { useT } from "../../i18n";
import { IconButton } from "../../ui/Button";
import { Badge, Warnings } from "../../ui/feedback";
import { Menu } from "../../ui/Menu";
import { Lightbox, measuresOf, Thumbnail } from "../../ui/pictures";
import { nameOf, takeOf } from "../nodes/naming";
import { Compare } from "./Compare";

export function Takes({ node }: { node: NodeView }) {
  const t = useT();
  const { outbox } = useBoard();
  const take = takeOf(node);
  const name = nameOf(node, t);
  if (!take) return null;
  const picture = take.asset;
  const choose = (take_id: string) => take_id !== node.take_id && outbox.commit([update(node, { take_id })]);
  return (
    <section>
      <div className="-mt-1.5 -mr-2 flex items-center">
        <h3 className="mr-auto font-medium">{t.recipe.takes}</h3>
        {node.takes.length > 1 && <Compare node={node} onChoose={choose} />}
        <Lightbox assetId={picture.id} kind={picture.kind} name={name}>
          <IconButton icon={Expand} label={t.viewLarge(name)} />
        </Lightbox>
        <Menu
          items={take.formats.map((format) => ({
            icon: Download,
            label: t.handOver.formats[format],
            act: () => saveTake(take.id, format),
          }))}
        >
          <IconButton icon={Download} label={t.handOver.download} />
        </Menu>
      </div>
      <div className="mt-1 flex flex-wrap gap-2.5">
        {node.takes.map(({ id, asset }, index) => (
          <button
            key={id}
            type="button"
            aria-label={t.recipe.take(index + 1)}
            aria-pressed={id === take.id}
            className="rounded-md ring-ink ring-offset-2 ring-offset-raised aria-pressed:ring-[1.5px]"
            onClick={() => choose(id)}
          >
            <Thumbnail assetId={asset.id} className="size-14" />
          </button>
        ))}
      </div>
      <p className="caption mt-2.5 flex flex-wrap items-center justify-between gap-1 not-last:mb-2">
        {[measuresOf(picture, t), picture.kind === "video" && (picture.has_sound ? t.recipe.sound : t.recipe.silent)]
          .filter(Boolean)
          .join(" · ")}
        {picture.generated && <Badge>{t.recipe.generated}</Badge>}
      </p>
      <Warnings warnings={take.findings.map(t.say)} />
    </section>
  );
}

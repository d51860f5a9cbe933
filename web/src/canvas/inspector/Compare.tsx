import { Check, Columns2 } from "lucide-react";
import { Dialog } from "radix-ui";
import { previewUrl } from "../../api/assets";
import type { NodeView } from "../../api/schema";
import { useT } from "../../i18n";
import { Button, IconButton } from "../../ui/Button";
import { Warnings } from "../../ui/feedback";
import { Modal } from "../../ui/Modal";
import { Clip, DownloadLink, Lightbox, measuresOf, plays } from "../../ui/pictures";
import { nameOf } from "../nodes/naming";

/** A node's takes side by side, to choose between. */
export function Compare({ node, onChoose }: { node: NodeView; onChoose: (takeId: string) => void }) {
  const t = useT();
  const columns = node.takes.length % 3 && node.takes.length <= 4 ? "md:grid-cols-2" : "md:grid-cols-3";
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>
        <IconButton icon={Columns2} label={t.takes.compare} />
      </Dialog.Trigger>
      <Modal title={t.labelled(t.takes.compare, nameOf(node, t))} className="w-7xl">
        <ul className={`grid gap-5 p-5 ${columns}`}>
          {node.takes.map(({ id, asset, findings }, index) => {
            const name = t.recipe.take(index + 1);
            const isChosen = id === node.take_id;
            const look = "max-h-[calc(100dvh-13rem)] w-full rounded-lg bg-wash object-contain";
            return (
              <li key={id} aria-label={name} className="flex flex-col justify-end gap-2.5">
                {plays(asset.kind) ? (
                  <Clip assetId={asset.id} name={name} controls className={look} />
                ) : (
                  <Lightbox assetId={asset.id} name={name}>
                    <button type="button" aria-label={t.viewLarge(name)} className="cursor-zoom-in rounded-lg">
                      <img src={previewUrl(asset.id)} alt="" className={look} />
                    </button>
                  </Lightbox>
                )}
                <Warnings warnings={findings.map(t.say)} />
                <div className="flex items-center gap-2">
                  <h3 className="font-medium">{name}</h3>
                  <span className="caption mr-auto">{measuresOf(asset, t)}</span>
                  <DownloadLink assetId={asset.id} />
                  <Button tone={isChosen ? "solid" : "plain"} aria-pressed={isChosen} onClick={() => onChoose(id)}>
                    {isChosen && <Check />} {isChosen ? t.takes.inUse : t.takes.use}
                  </Button>
                </div>
              </li>
            );
          })}
        </ul>
      </Modal>
    </Dialog.Root>
  );
}

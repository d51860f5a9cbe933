import { AtSign, MousePointer2, X } from "lucide-react";
import type { ReactNode } from "react";
import { nameOf, pictureOf } from "../canvas/nodes/naming";
import { useT } from "../i18n";
import { UploadProgress } from "../ui/files";
import { NodeName } from "../ui/NodeName";
import { Thumbnail } from "../ui/pictures";
import type { Draft } from "./draft";
import { useGuideTitle } from "./mentions";

const MOST_NAMED = 8;

/** All that goes with the words: nodes, files, roles and Skills. */
export function Chips({ draft }: { draft: Draft }) {
  const t = useT();
  const titleOf = useGuideTitle();
  const { nodes } = draft;
  return (
    <div className="flex max-h-32 flex-wrap gap-1.5 overflow-y-auto px-2 pt-2 empty:hidden">
      {nodes.length > 1 && (
        <Chip name={t.chat.selected(nodes.length)} onRemove={() => draft.leaveOut(nodes.map((node) => node.id))}>
          <MousePointer2 className="ml-1 size-3 text-muted" />
        </Chip>
      )}
      {nodes.length <= MOST_NAMED &&
        nodes.map((node) => (
          <Chip key={node.id} name={nameOf(node, t)} nodeId={node.id} onRemove={() => draft.leaveOut([node.id])}>
            <Thumbnail assetId={pictureOf(node)?.id} kind={node.kind} size={64} className="size-5.5" />
          </Chip>
        ))}
      {draft.attachments.map(({ asset_id, name, kind }) => (
        <Chip key={asset_id} name={name} onRemove={() => draft.detach(asset_id)}>
          <Thumbnail assetId={asset_id} kind={kind} size={64} className="size-5.5" />
        </Chip>
      ))}
      {draft.guides.map((name) => (
        <Chip
          key={name}
          name={titleOf(name)}
          onRemove={() => draft.setGuides(draft.guides.filter((each) => each !== name))}
        >
          <AtSign className="ml-1 size-3 text-muted" />
        </Chip>
      ))}
      <UploadProgress uploads={draft.uploads} />
    </div>
  );
}

type Props = { name: string; nodeId?: string; onRemove: () => void; children: ReactNode };

function Chip({ name, nodeId = "", onRemove, children }: Props) {
  const { chat: t, remove } = useT();
  return (
    <div className="flex h-7 max-w-48 items-center gap-1.5 rounded-lg bg-wash pl-0.75 text-xs">
      {children}
      <NodeName id={nodeId} className="truncate">
        {name}
      </NodeName>
      <button
        type="button"
        aria-label={nodeId ? t.leaveOut(name) : remove(name)}
        className="-ml-1.5 grid size-6 shrink-0 place-items-center rounded-md text-muted hover:text-ink"
        onClick={onRemove}
      >
        <X className="size-3" />
      </button>
    </div>
  );
}

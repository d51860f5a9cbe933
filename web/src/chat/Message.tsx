import { FileText, MousePointer2 } from "lucide-react";
import { memo } from "react";
import type { MessageView } from "../api/schema";
import { Card } from "../cards/Card";
import { useT } from "../i18n";
import { Badge } from "../ui/feedback";
import { Markdown } from "../ui/Markdown";
import { ZoomableThumbnail } from "../ui/pictures";

export const Message = memo(({ message }: { message: MessageView }) => {
  const t = useT();
  const { author, text, attachments, selection, card } = message;
  if (card) return <Card card={card} />;
  if (author === "agent") return <Reply text={text} />;
  return (
    <div className="ml-8 flex flex-col items-end gap-1.5">
      <div className="flex flex-wrap items-end justify-end gap-1.5 empty:hidden">
        {attachments.map(({ asset_id, name, kind }) =>
          kind === "image" ? (
            <ZoomableThumbnail key={asset_id} assetId={asset_id} name={name} className="h-18 max-w-40" />
          ) : (
            <Badge key={asset_id}>
              <FileText className="size-3" /> {name}
            </Badge>
          ),
        )}
      </div>
      {text && <p className="rounded-2xl rounded-br-md bg-wash px-3.5 py-2 text-base whitespace-pre-wrap">{text}</p>}
      {selection.length > 0 && (
        <p className="caption flex items-center gap-1">
          <MousePointer2 className="size-3" />
          <span className="line-clamp-1">
            {selection.every(Boolean) ? t.list(selection) : t.chat.selected(selection.length)}
          </span>
        </p>
      )}
    </div>
  );
});

export const Reply = ({ text }: { text: string }) => (
  <div className="px-1 text-base">
    <Markdown text={text} />
  </div>
);

import { AtSign, BookOpen, Eye, EyeOff, FileText, type LucideIcon, MousePointer2, Sparkle } from "lucide-react";
import { memo } from "react";
import type { MessageView } from "../api/schema";
import { Card } from "../cards/Card";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { DocumentViewer } from "../ui/DocumentViewer";
import { Markdown } from "../ui/Markdown";
import { ZoomableThumbnail } from "../ui/pictures";
import { anchorOf } from "./anchors";
import { useGuideTitle } from "./mentions";
import { usageOf } from "./usage";

type Props = { message: MessageView };

export const Message = memo(({ message }: Props) => (
  <article id={anchorOf(message.id)} tabIndex={-1} className="scroll-mt-3 rounded-xl outline-offset-4">
    {message.card ? (
      <Card card={message.card} />
    ) : message.author === "agent" ? (
      <Replied message={message} />
    ) : (
      <Said message={message} />
    )}
  </article>
));

export const Reply = ({ text }: { text: string }) => (
  <div className="px-1 text-base">
    <Markdown text={text} />
  </div>
);

const Aside = ({ icon: Icon, text }: { icon: LucideIcon; text: string }) => (
  <p className="caption flex gap-1.5">
    <Icon className="mt-0.5 size-3" /> <span className="line-clamp-2">{text}</span>
  </p>
);

function Replied({ message: { text, activity, looked, usage } }: Props) {
  const t = useT();
  const isBare = !text && !activity.length && looked === null;
  return (
    <div className={text ? "space-y-1" : "-mb-2"}>
      {text && <Reply text={text} />}
      <div className="flex items-end justify-between gap-3 px-1">
        <div className="space-y-1">
          {[...new Set(activity.map(t.say))].map((line) => (
            <Aside key={line} icon={BookOpen} text={line} />
          ))}
          {looked !== null && <Aside icon={looked ? Eye : EyeOff} text={looked ? t.chat.looked : t.chat.notLooked} />}
          {isBare && <Aside icon={Sparkle} text={t.chat.thought} />}
        </div>
        {usage && (
          <p
            className="shrink-0 text-[0.6875rem]/4 text-muted tabular-nums"
            title={usage.unreported ? undefined : t.chat.inAndOut(usage.input_tokens, usage.output_tokens)}
          >
            {usageOf(usage, t)}
          </p>
        )}
      </div>
    </div>
  );
}

function Said({ message: { text, attachments, selection, guides } }: Props) {
  const t = useT();
  const titleOf = useGuideTitle();
  return (
    <div className="ml-8 flex flex-col items-end gap-1.5">
      <div className="flex max-w-full flex-wrap items-end justify-end gap-1.5 empty:hidden">
        {attachments.map(({ asset_id, name, kind }) =>
          kind === "text" ? (
            <DocumentViewer key={asset_id} assetId={asset_id} name={name}>
              <Button size="small" className="max-w-full">
                <FileText className="size-3" /> <span className="truncate">{name}</span>
              </Button>
            </DocumentViewer>
          ) : (
            <ZoomableThumbnail key={asset_id} assetId={asset_id} {...{ name, kind }} className="h-18 max-w-40" />
          ),
        )}
      </div>
      {text && <p className="rounded-2xl rounded-br-md bg-wash px-3.5 py-2 text-base whitespace-pre-wrap">{text}</p>}
      {guides.length > 0 && <Aside icon={AtSign} text={t.list(guides.map(titleOf))} />}
      {selection.length > 0 && (
        <Aside
          icon={MousePointer2}
          text={selection.every(Boolean) ? t.list(selection) : t.chat.selected(selection.length)}
        />
      )}
    </div>
  );
}

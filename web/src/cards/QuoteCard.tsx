import { LayoutTemplate, ReceiptText } from "lucide-react";
import { useEffect } from "react";
import { refetch } from "../api/queries";
import type { ItemView, QuoteView } from "../api/schema";
import { useT } from "../i18n";
import { JobStatus } from "../jobs/JobStatus";
import { ApproveButton, Button } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { Thumbnail, ZoomableThumbnail } from "../ui/pictures";
import { CardFrame } from "./CardFrame";
import { useDecision } from "./decision";
import { specsOf } from "./specs";

// Allows for a clock that is a little ahead of the server's.
const EXPIRY_MARGIN_MS = 1000;

export function QuoteCard({ card }: { card: QuoteView }) {
  const t = useT();
  if (card.state === "automatic") return <Typesetting card={card} />;
  return (
    <CardFrame card={card} icon={ReceiptText} title={t.cards.quote} actions={<Approval card={card} />}>
      <ul className="space-y-3.5">
        {card.items.map((item) => (
          <Item key={item.node_id} item={item} />
        ))}
      </ul>
      <p className="flex items-baseline gap-2 border-t pt-3 font-semibold">
        <span className="mr-auto">{t.cards.total}</span>
        {card.items.some((item) => item.request.is_estimate) && (
          <span className="caption font-normal">{t.recipe.estimate}</span>
        )}
        <span className="text-base tabular-nums">{t.money(card.total)}</span>
      </p>
    </CardFrame>
  );
}

function Approval({ card }: { card: QuoteView }) {
  const t = useT();
  const decision = useDecision(card.id);
  const expiry = Date.parse(card.expires_at);
  useEffect(() => {
    const timer = setTimeout(() => refetch("thread"), expiry - Date.now() + EXPIRY_MARGIN_MS);
    return () => clearTimeout(timer);
  }, [expiry]);
  return (
    <fieldset disabled={decision.isTaken} className="space-y-2">
      {card.void ? (
        <p role="status" className="text-caution">
          {t.say(card.void)}
        </p>
      ) : (
        <ErrorText error={decision.error} />
      )}
      <div className="flex gap-2">
        {card.void ? (
          <Button tone="solid" className="flex-1" onClick={decision.requote}>
            {t.cards.requote}
          </Button>
        ) : (
          <ApproveButton className="flex-1" onApprove={decision.approve}>
            {t.cards.approveCost(t.money(card.total))}
          </ApproveButton>
        )}
        <Button tone="quiet" onClick={(event) => event.detail <= 1 && decision.decline()}>
          {t.cards.decline}
        </Button>
      </div>
      {!card.void && (
        <p className="caption">
          {t.cards.expires(new Date(expiry).toLocaleTimeString(t.language, { timeStyle: "short" }))}
        </p>
      )}
    </fieldset>
  );
}

function Item({ item }: { item: ItemView }) {
  const t = useT();
  const { title, request } = item;
  return (
    <li className="flex gap-3">
      <Result item={item} className="size-14" />
      <div className="min-w-0 flex-1 space-y-1">
        <div className="flex justify-between gap-2 font-medium">
          <h3>{title}</h3>
          <span className="shrink-0 tabular-nums">{request.price?.text}</span>
        </div>
        <p className="caption">{specsOf(request, t)}</p>
        <p className="max-h-32 overflow-y-auto text-xs whitespace-pre-wrap">{request.prompt}</p>
        <div className="flex flex-wrap gap-1.5 empty:hidden">
          {request.references.map(({ asset_id, role }) => (
            <span key={asset_id + role} className="caption flex items-center gap-1.5">
              <ZoomableThumbnail assetId={asset_id} name={t.recipe.roles[role]} className="size-7" />
              {t.recipe.roles[role]}
            </span>
          ))}
        </div>
        <JobStatus item={item} />
      </div>
    </li>
  );
}

/** Free work needs no decision, so only its progress and results are shown. */
function Typesetting({ card }: { card: QuoteView }) {
  const t = useT();
  return (
    <CardFrame card={card} icon={LayoutTemplate} title={t.cards.typesetting} aside={t.recipe.free}>
      <ul className="grid grid-cols-3 gap-2.5">
        {card.items.map((item) => (
          <li key={item.node_id} className="space-y-1 *:w-full">
            <Result item={item} className="aspect-3/4 w-full" />
            <h3 className="truncate text-xs">{item.title}</h3>
            {!item.asset && <JobStatus item={item} />}
          </li>
        ))}
      </ul>
    </CardFrame>
  );
}

function Result({ item: { asset, title }, className }: { item: ItemView; className: string }) {
  return asset ? (
    <ZoomableThumbnail assetId={asset.id} name={title} className={className} />
  ) : (
    <Thumbnail className={className} />
  );
}

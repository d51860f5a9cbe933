import { ChevronRight, SlidersHorizontal } from "lucide-react";
import { memo, useState } from "react";
import { shallow } from "zustand/shallow";
import { LIMITS } from "../api/rules";
import type { RequestView, Specs } from "../api/schema";
import { SpecFields } from "../canvas/inspector/SpecFields";
import { useT } from "../i18n";
import { JobStatus } from "../jobs/JobStatus";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { asOptions, Select } from "../ui/fields";
import { LongText } from "../ui/LongText";
import { NodeName, ShotNumber } from "../ui/NodeName";
import { ZoomableThumbnail } from "../ui/pictures";
import { type Choice, type Group, isChanged } from "./order";
import { Result, specsOf } from "./request";

const COUNTS = asOptions(Array.from({ length: LIMITS.candidates }, (_, index) => String(index + 1)));

/** `choice` is there while the quote can be changed. A brief line is one of many, and opens to the rest. */
type Props = { group: Group; choice?: Choice; isBrief?: boolean; onChange: (choice: Choice) => void };

/** One node's request as it will be sent, and later what came of it. Another line's job does not draw it again. */
export const CostLine = memo(Line, (was, now) => !was.choice && !now.choice && shallow(was.group, now.group));

function Line({ group, choice, isBrief, onChange }: Props) {
  const t = useT();
  const [isAdjusting, setAdjusting] = useState(false);
  const [isOpened, setOpened] = useState(false);
  const [{ node_id, job, title, request, alternatives }] = group;
  const isOutdated = choice && isChanged(group, choice);
  const specify = (specs: Specs) => onChange({ specs: { ...choice?.specs, ...specs } });
  return (
    <li aria-label={title} className={`flex gap-2.5 first:pt-0 ${isBrief ? "py-1.5" : "py-3"}`}>
      {choice && (
        <input
          type="checkbox"
          aria-label={title}
          className="mt-1 shrink-0 cursor-pointer self-start accent-ink"
          checked={!choice.skipped}
          onChange={(event) => onChange({ skipped: !event.target.checked })}
        />
      )}
      {job && group.length === 1 && !isBrief && <Result item={group[0]} className="size-18" />}
      <div inert={choice?.skipped} className="min-w-0 flex-1 space-y-1.5 inert:opacity-45">
        <div className="flex gap-2 font-medium">
          <h3 className="mr-auto">
            <ShotNumber id={node_id} />
            <NodeName id={node_id}>{title}</NodeName>
          </h3>
          {isBrief && request.duration && (
            <span className="shrink-0 font-normal text-muted">{t.seconds(request.duration)}</span>
          )}
          <span className={`shrink-0 tabular-nums ${isOutdated ? "text-muted line-through" : ""}`}>
            {group.length > 1 && `${group.length} × `}
            {request.price?.text ?? t.recipe.free}
          </span>
          {isBrief && (
            <Button
              tone="quiet"
              size="small"
              className="-mx-2 -my-0.75"
              aria-label={t.cost.details(title)}
              aria-expanded={isOpened}
              onClick={() => setOpened(!isOpened)}
            >
              <ChevronRight className={`size-3 ${isOpened ? "rotate-90" : ""}`} />
            </Button>
          )}
        </div>
        {(!isBrief || isOpened) && (
          <div className="space-y-1.5 pb-px">
            <div hidden={Boolean(job)} className="caption flex items-start justify-between gap-2">
              <p>{specsOf(request, t)}</p>
              {choice && request.price && (
                <Button
                  tone="quiet"
                  size="small"
                  className="-my-1 -mr-2"
                  aria-expanded={isAdjusting}
                  onClick={() => setAdjusting(!isAdjusting)}
                >
                  <SlidersHorizontal className="size-3" /> {t.cost.adjust}
                </Button>
              )}
            </div>
            {choice && isAdjusting && (
              <div className="grid grid-cols-2 gap-2 rounded-lg bg-wash p-2.5 mt-2.5">
                <SpecFields kind={request.kind} specs={{ ...request, ...choice.specs }} onChange={specify} />
                <Select
                  label={t.cost.candidates}
                  value={String(choice.count ?? group.length)}
                  options={COUNTS}
                  onChange={(count) => onChange({ count: Number(count) })}
                />
              </div>
            )}
            {!job && <Content request={request} />}
            {alternatives
              .filter(({ marked, model }) => (marked || isAdjusting) && model !== choice?.specs?.model)
              .map(({ model, price }) => (
                <button
                  key={model}
                  type="button"
                  className="link block text-xs text-caution"
                  onClick={() => {
                    specify({ model });
                    setAdjusting(true);
                  }}
                >
                  {t.cost.alternative(model, price.text)}
                </button>
              ))}
            {group.map(
              (item) =>
                item.job && (
                  <div key={item.job.id} className="flex gap-2.5">
                    {group.length > 1 && <Result item={item} className="size-18" />}
                    <div className="min-w-0 self-center">
                      <JobStatus {...item} />
                    </div>
                  </div>
                ),
            )}
            {job && (
              <Fold label={t.cost.sent}>
                <p className="caption">{specsOf(request, t)}</p>
                <Content request={request} />
              </Fold>
            )}
          </div>
        )}
      </div>
    </li>
  );
}

function Content({ request }: { request: RequestView }) {
  const t = useT();
  return (
    <div className="space-y-1.5">
      <p className="text-xs whitespace-pre-wrap">
        <LongText text={request.prompt} />
      </p>
      <div className="flex flex-wrap gap-x-3 gap-y-1.5 empty:hidden">
        {request.references.map(({ asset_id, role }) => (
          <span key={asset_id + role} className="caption flex items-center gap-1.5">
            <ZoomableThumbnail assetId={asset_id} name={t.recipe.roles[role]} size={64} className="size-8" />
            {role !== "reference" && t.recipe.roles[role]}
          </span>
        ))}
      </div>
      {request.unsent_pictures && <p className="caption">{t.cost.unsent(request.unsent_pictures)}</p>}
    </div>
  );
}

import { ChevronUp, Pencil } from "lucide-react";
import type { CatalogueView, ServiceView } from "../api/schema";
import { useT } from "../i18n";
import { IconButton } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { AbilityFields } from "./AbilityFields";
import { type Model, templateOf } from "./catalogue";
import { PriceFields } from "./PriceFields";
import { priceOf, today } from "./prices";
import { isWorkflow, WorkflowMarks } from "./Workflow";

export type Draft = { model: Model; isOn: boolean; isOpen?: boolean };

type Props = {
  draft: Draft;
  service: ServiceView;
  catalogue: CatalogueView;
  onChange: (change: (draft: Draft) => Draft) => void;
};

export function ModelRow({ draft, service, catalogue, onChange }: Props) {
  const t = useT();
  const { model, isOn, isOpen } = draft;
  const edit = (changes: Partial<Model>) => onChange((now) => ({ ...now, model: { ...now.model, ...changes } }));
  const template = templateOf(service, model);
  const listed = service.models.find(({ name }) => name === model.name);
  const price = priceOf(model, catalogue, t);
  const ours = listed && priceOf(listed, catalogue, t);
  const source = typeof model.source === "object" ? t.say(model.source) : model.source;
  const origin = [model.priced_on && t.services.day(model.priced_on), source].filter(Boolean).join(" · ");
  const abilities = template && <AbilityFields model={model} usual={listed ?? template.usual} onChange={edit} />;
  return (
    <li aria-label={model.name} className="py-2 pr-1.5 pl-3">
      <div className="flex items-start gap-2">
        <div className="min-w-0 flex-1">
          <label className={`flex w-fit cursor-pointer items-start gap-2 font-medium ${isOn ? "" : "text-muted"}`}>
            <input
              type="checkbox"
              className="mt-1 shrink-0 accent-ink"
              checked={isOn}
              onChange={() => onChange((now) => ({ ...now, isOn: !isOn, isOpen: false }))}
            />
            {model.name}
          </label>
          <div className="space-y-0.5 pl-5.25 text-xs break-keep">
            <p className={isOn ? "" : "text-muted"}>
              {price || (model.kind === "chat" ? t.services.tokensOnly : t.services.needsPrice)}
            </p>
            {price && <p className="text-muted">{origin}</p>}
            {isOn && ours && ours !== price && (
              <p className="text-muted">
                {t.labelled(t.services.listedPrice, ours)}{" "}
                <button
                  type="button"
                  className="link text-ink"
                  onClick={() => edit({ tariff: listed.tariff, priced_on: listed.priced_on, source: listed.source })}
                >
                  {t.services.useListed}
                </button>
              </p>
            )}
          </div>
        </div>
        {isOn && template && (
          <IconButton
            icon={isOpen ? ChevronUp : Pencil}
            label={t.services.edit(model.name)}
            aria-expanded={Boolean(isOpen)}
            onClick={() => onChange((now) => ({ ...now, isOpen: !isOpen }))}
          />
        )}
      </div>
      {isOpen && template && (
        <div className="space-y-3 pt-3 pr-1.5 pb-1.5 md:pl-5.25">
          {isWorkflow(model) && <WorkflowMarks model={model} onChange={edit} />}
          {model.kind === "chat" && abilities}
          <PriceFields
            model={model}
            units={catalogue.units}
            counted={template.units}
            onChange={(tariff) => edit({ tariff, priced_on: today(), source: t.services.yourPrice })}
          />
          {model.kind !== "chat" && <Fold label={t.services.abilities}>{abilities}</Fold>}
        </div>
      )}
    </li>
  );
}

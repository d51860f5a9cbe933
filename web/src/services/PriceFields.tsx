import { useState } from "react";
import { LIMITS, QUALITIES } from "../api/rules";
import type { CatalogueView } from "../api/schema";
import { useT } from "../i18n";
import { CurrencyField } from "../settings/Form";
import { Fold } from "../ui/Fold";
import { TextField } from "../ui/fields";
import { type Model, withEntry } from "./catalogue";

const GRID = "grid grid-cols-2 items-end gap-2.5 md:grid-cols-3";

type Props = {
  model: Model;
  units: CatalogueView["units"];
  counted: string[];
  onChange: (tariff: Model["tariff"]) => void;
};

export function PriceFields({ model: { tariff, qualities = {} }, units, counted, onChange }: Props) {
  const t = useT();
  // A model with no rate has no tariff to keep its currency in.
  const [spare, setSpare] = useState(tariff?.currency ?? t.settings.usualCurrency);
  const { currency = spare, rates = {} } = tariff ?? {};
  function change(currency: string, rates: Record<string, string>) {
    setSpare(currency);
    onChange(Object.keys(rates).length ? { currency, rates } : null);
  }
  function field(unit: string, quality?: (typeof QUALITIES)[number]) {
    const name = quality ? `${unit}:${quality}` : unit;
    const per = t.services.per(units[unit] ? t.say(units[unit]) : unit);
    return (
      <TextField
        key={name}
        label={quality ? t.services.atQuality(per, t.recipe.qualities[quality]) : per}
        type="number"
        min={0}
        max={LIMITS.rate}
        step={1e-6}
        placeholder={rates[unit]}
        value={rates[name] ?? ""}
        onChange={(event) => change(currency, withEntry(rates, name, event.target.value || undefined))}
      />
    );
  }
  const names = Object.keys(rates);
  const levels = QUALITIES.filter((quality) => quality in qualities);
  const differs = names.some((name) => name.includes(":"));
  // Until something has a price, the usual unit stands for them all.
  const priced = counted.filter((unit, index) =>
    names.length ? names.some((name) => name.split(":")[0] === unit) : !index,
  );
  return (
    <>
      <div className={GRID}>
        {counted.map((unit) => field(unit))}
        <CurrencyField value={currency} onChange={(event) => change(event.target.value.toUpperCase(), rates)} />
      </div>
      <p className="caption">{t.services.ratesHint}</p>
      {(levels.length > 1 || differs) && (
        <Fold label={t.services.byQuality} reveal={differs}>
          <div className={GRID}>{priced.flatMap((unit) => levels.map((quality) => field(unit, quality)))}</div>
        </Fold>
      )}
    </>
  );
}

import { QUALITIES } from "../api/rules";
import type { CatalogueView } from "../api/schema";
import type { Dictionary } from "../i18n";
import type { Model } from "./catalogue";

/** Swedish writes a date as the API does, and this is the user's day, not UTC's. */
export const today = () => new Date().toLocaleDateString("sv");

/** Every rate in words, in one order, so that equal prices read the same. */
export function priceOf({ tariff }: Model, { units, signs }: CatalogueView, t: Dictionary) {
  if (!tariff) return "";
  const { currency, rates } = tariff;
  const sign = signs[currency] ?? `${currency} `;
  const format = new Intl.NumberFormat("en", { minimumFractionDigits: 2, maximumFractionDigits: 6 });
  const said = Object.entries(units).flatMap(([unit, title]) =>
    [undefined, ...QUALITIES].flatMap((quality) => {
      const rate = rates[quality ? `${unit}:${quality}` : unit];
      const per = quality ? t.services.atQuality(t.say(title), t.recipe.qualities[quality]) : t.say(title);
      return rate === undefined ? [] : t.services.rate(sign + format.format(Number(rate)), per);
    }),
  );
  // A line breaks between rates, and not inside one.
  return said.map((rate) => rate.replaceAll(" ", "\u00a0")).join(" · ");
}

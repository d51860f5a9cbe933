import { useState } from "react";
import { LIMITS } from "../api/limits";
import type { ConnectionView, ProviderView } from "../api/schema";
import { useT } from "../i18n";
import { asOptions, Select, TextField } from "../ui/fields";
import { ConnectionForm } from "./ConnectionForm";
import { AmountField, CurrencyField, currencyIn, microsIn } from "./Form";

const OTHER = "";

export function ProviderForm({ provider, saved }: { provider: ProviderView; saved?: ConnectionView }) {
  const { settings: t } = useT();
  const { name, title, kind, address, priced_models } = provider;
  const [listed, setListed] = useState(saved?.price ? OTHER : (saved?.model ?? priced_models[0] ?? OTHER));
  const read = (data: FormData) =>
    listed === OTHER
      ? { model: String(data.get("model")), price: { micros: microsIn(data, "price"), currency: currencyIn(data) } }
      : { model: listed };
  return (
    <ConnectionForm provider={name} hint={t.providerHints[kind]} {...{ title, address, saved, read }}>
      <Select
        label={t.model}
        value={listed}
        options={[...asOptions(priced_models), [OTHER, t.otherModel]]}
        onChange={setListed}
      />
      {listed === OTHER && (
        <div className="grid grid-cols-[2fr_1.2fr_1fr] gap-3">
          <TextField label={t.modelName} name="model" required maxLength={LIMITS.line} defaultValue={saved?.model} />
          <AmountField label={t.prices[kind]} name="price" required micros={saved?.price?.micros} />
          <CurrencyField defaultValue={saved?.price?.currency ?? t.usualCurrency} />
        </div>
      )}
    </ConnectionForm>
  );
}

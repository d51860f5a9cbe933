import { Plus } from "lucide-react";
import { useState } from "react";
import { newId } from "../api/client";
import { LIMITS } from "../api/limits";
import type { ConnectionView, StudioView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Checkbox, optionsOf, TextField } from "../ui/fields";
import { ConnectionForm } from "./ConnectionForm";
import { AmountField, CurrencyField, currencyIn, microsIn } from "./Form";

const read = (data: FormData) => ({
  model: String(data.get("model")),
  vision: data.has("vision"),
  window_tokens: Number(data.get("window")) || undefined,
  token_prices: data.has("input")
    ? {
        currency: currencyIn(data),
        input: microsIn(data, "input"),
        output: microsIn(data, "output"),
        cached: data.get("cached") ? microsIn(data, "cached") : null,
      }
    : null,
});

const FIRST = "openai-chat";

/** A form for each chat model, and an empty one when there is none or another is wanted. */
export function ChatForms({ studio: { chat_models, connections } }: { studio: StudioView }) {
  const { settings: t } = useT();
  const [added, setAdded] = useState<string>();
  const names = [...new Set([...chat_models, ...(added ? [added] : [])])];
  return (
    <>
      {(names.length ? names : [FIRST]).map((name) => (
        <ChatForm key={name} provider={name} saved={connections[name]} />
      ))}
      {names.length > 0 && names.every((name) => connections[name] && !connections[name].from_environment) && (
        <div>
          <Button onClick={() => setAdded(`${FIRST}-${newId()}`)}>
            <Plus /> {t.addChatModel}
          </Button>
        </div>
      )}
    </>
  );
}

function ChatForm({ provider, saved }: { provider: string; saved?: ConnectionView }) {
  const { settings: t } = useT();
  const prices = saved?.token_prices;
  const [isPriced, setPriced] = useState(Boolean(prices));
  return (
    <ConnectionForm
      provider={provider}
      title={t.sections.chat}
      hint={t.chatHint}
      address="https://api.openai.com/v1"
      {...{ saved, read }}
    >
      <div className="grid grid-cols-2 gap-3">
        <TextField label={t.model} name="model" required maxLength={LIMITS.line} defaultValue={saved?.model} />
        <TextField
          label={t.window}
          name="window"
          type="number"
          min={8000}
          max={1e8}
          placeholder="128000"
          defaultValue={saved?.window_tokens}
        />
      </div>
      <Checkbox label={t.vision} name="vision" defaultChecked={saved?.vision} />
      <Checkbox
        label={t.priced}
        hint={t.pricedHint}
        checked={isPriced}
        onChange={(event) => setPriced(event.target.checked)}
      />
      {isPriced && (
        <div className="grid grid-cols-4 gap-3">
          {optionsOf(t.tokenPrices).map(([name, label]) => (
            <AmountField key={name} {...{ name, label }} required={name !== "cached"} micros={prices?.[name]} />
          ))}
          <CurrencyField defaultValue={prices?.currency ?? t.usualCurrency} />
        </div>
      )}
    </ConnectionForm>
  );
}

import { useMutation } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { type ChangeEvent, useState } from "react";
import { api, at, ok } from "../api/client";
import { queryClient, refetch } from "../api/queries";
import type { StudioView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Badge, ErrorText } from "../ui/feedback";
import { Select, TextField } from "../ui/fields";
import { onEnter } from "../ui/keys";

const MICROS = 1_000_000;
const OTHER = "";

function savedValues(studio: StudioView, provider: string) {
  const saved = studio.connections[provider];
  const priced = studio.providers.find(({ name }) => name === provider)?.priced_models ?? [];
  return {
    base_url: saved?.base_url ?? "https://api.openai.com/v1",
    listed: saved ? (saved.price || !priced.includes(saved.model) ? OTHER : saved.model) : (priced[0] ?? OTHER),
    model: saved?.model ?? "",
    key: "",
    vision: saved?.vision ?? false,
    price: saved?.price ? String(saved.price.micros / MICROS) : "",
    currency: saved?.price?.currency ?? "USD",
  };
}

export function ConnectionForm({ studio, kind }: { studio: StudioView; kind: "chat" | "images" }) {
  const { settings: t } = useT();
  const provider = `openai-${kind}`;
  const saved = studio.connections[provider];
  const isStored = saved && !saved.from_environment;
  const priced = studio.providers.find(({ name }) => name === provider)?.priced_models;
  const [values, setValues] = useState(() => savedValues(studio, provider));
  const needsPrice = priced && values.listed === OTHER;

  const change = useMutation({
    mutationFn(action: "save" | "disconnect") {
      if (action === "disconnect") return ok(api.DELETE("/api/connections/{provider}", at({ provider })));
      const { base_url, listed, model, key, vision, price, currency } = values;
      const cost = needsPrice ? { micros: Math.round(Number(price) * MICROS), currency: currency.toUpperCase() } : null;
      const body = { base_url, model: listed || model, key: key || null, vision, price: cost };
      return ok(api.PUT("/api/connections/{provider}", { ...at({ provider }), body }));
    },
    onSuccess(changed) {
      queryClient.setQueryData(["studio"], changed);
      setValues(savedValues(changed, provider));
      refetch("thread", "offer");
    },
  });

  function edit(edits: Partial<typeof values>) {
    setValues({ ...values, ...edits });
    change.reset();
  }
  const bind = (name: "base_url" | "model" | "key" | "price" | "currency") => ({
    value: values[name],
    required: name !== "key",
    spellCheck: false,
    onChange: (event: ChangeEvent<HTMLInputElement>) => edit({ [name]: event.target.value }),
  });

  return (
    <form
      aria-label={t[kind]}
      className="flex flex-col gap-3 p-5"
      onKeyDown={(event) =>
        event.target instanceof HTMLInputElement && onEnter(() => event.currentTarget.requestSubmit())(event)
      }
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate("save");
      }}
    >
      <header>
        <h3 className="flex items-center gap-2 text-base font-semibold">
          {t[kind]}{" "}
          {saved && (
            <span className="font-normal">
              <Badge>{t.connected}</Badge>
            </span>
          )}
        </h3>
        <p className="mt-1 text-muted">{saved?.from_environment ? t.fromEnvironment : t[`${kind}Hint`]}</p>
      </header>
      <TextField label={t.address} inputMode="url" {...bind("base_url")} />
      {priced && (
        <Select
          label={t.model}
          value={values.listed}
          options={[...priced.map((name): [string, string] => [name, name]), [OTHER, t.otherModel]]}
          onChange={(listed) => edit({ listed })}
        />
      )}
      {values.listed === OTHER && <TextField label={priced ? t.modelName : t.model} {...bind("model")} />}
      {needsPrice && (
        <div className="grid grid-cols-2 gap-3">
          <TextField label={t.price} type="number" min={0} step="any" {...bind("price")} />
          <TextField label={t.currency} pattern="[A-Za-z]{3}" {...bind("currency")} />
        </div>
      )}
      <TextField
        label={t.key}
        type="password"
        placeholder={isStored && saved.has_key ? t.keySaved : ""}
        {...bind("key")}
      />
      {kind === "chat" && (
        <label className="flex items-center gap-2">
          <input
            type="checkbox"
            className="accent-ink"
            checked={values.vision}
            onChange={(event) => edit({ vision: event.target.checked })}
          />
          {t.vision}
        </label>
      )}
      <ErrorText error={change.error} />
      <footer className="mt-auto flex items-center gap-2 pt-1">
        <Button type="submit" tone="solid" disabled={change.isPending}>
          {t.save}
        </Button>
        {change.isSuccess && change.variables === "save" && (
          <span role="status" className="flex items-center gap-1 text-muted">
            <Check /> {t.saved}
          </span>
        )}
        {isStored && (
          <Button tone="quiet" className="ml-auto" onClick={() => change.mutate("disconnect")}>
            {t.disconnect}
          </Button>
        )}
      </footer>
    </form>
  );
}

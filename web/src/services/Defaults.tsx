import { useMutation } from "@tanstack/react-query";
import { api, ok } from "../api/client";
import { studioChanged } from "../api/queries";
import type { StudioView } from "../api/schema";
import { useT } from "../i18n";
import { ErrorText } from "../ui/feedback";
import { asOptions, Select } from "../ui/fields";
import { KINDS, type Kind } from "./catalogue";

/** Which model of each kind comes first, where there is a choice. */
export function Defaults({ studio: { models, chat_model, preferences } }: { studio: StudioView }) {
  const { services: t } = useT();
  const pick = useMutation({
    mutationFn({ kind, name }: { kind: Kind; name: string }) {
      if (kind === "chat") return ok(api.PUT("/api/chat-model", { body: { name } }));
      const default_models = { ...preferences.default_models, [kind]: name };
      return ok(api.PUT("/api/preferences", { body: { ...preferences, default_models } }));
    },
    onSuccess: studioChanged,
  });
  const choices = KINDS.map((kind) => ({
    kind,
    names: models.filter((model) => model.kind === kind).map(({ name }) => name),
  })).filter(({ names }) => names.length > 1);
  if (!choices.length) return null;
  return (
    <section aria-label={t.defaults} className="space-y-2">
      <h3 className="text-base font-semibold">{t.defaults}</h3>
      <div className="grid gap-2.5 md:grid-cols-2">
        {choices.map(({ kind, names }) => (
          <Select
            key={kind}
            label={t.kinds[kind]}
            value={(kind === "chat" ? chat_model : names[0]) ?? ""}
            options={asOptions(names.toSorted())}
            onChange={(name) => pick.mutate({ kind, name })}
          />
        ))}
      </div>
      <ErrorText error={pick.error} />
    </section>
  );
}

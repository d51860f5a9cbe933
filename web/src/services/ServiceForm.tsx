import { useMutation } from "@tanstack/react-query";
import { ArrowLeft } from "lucide-react";
import { useState } from "react";
import { api, at, ok } from "../api/client";
import type { CatalogueView, Credentials, ServiceView } from "../api/schema";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { Access } from "./Access";
import { AddModel } from "./AddModel";
import { asCatalogue, catalogueChanged, kindsOf, type Model, titleOf } from "./catalogue";
import { type Draft, ModelRow } from "./ModelRow";
import { ImportWorkflow, isWorkflow } from "./Workflow";

type Props = { name: string; service: ServiceView; catalogue: CatalogueView; onLeave: (outcome?: string) => void };

/** The list and the form take turns in one scrolling panel. */
export const fromTheTop = (element: HTMLElement | null) => void element?.parentElement?.scrollTo(0, 0);

/** The saved models, then the rest of those that we list. A new connection starts with all that are not taken. */
function draftsFor({ name, service, catalogue: { connections } }: Props): Draft[] {
  const saved = connections.find(({ id }) => id === name)?.models;
  const isIn = (models: Model[], model: Model) => models.some((each) => each.name === model.name);
  const taken = connections.flatMap(({ models }) => models);
  const others = service.models.filter((model) => !isIn(saved ?? [], model));
  return [
    ...(saved ?? []).map((model) => ({ model, isOn: true })),
    ...others.map((model) => ({ model, isOn: !saved && !isIn(taken, model) })),
  ];
}

/** The one form for every service. Nothing is saved until its prices are confirmed. */
export function ServiceForm(props: Props) {
  const { name, service, catalogue, onLeave } = props;
  const t = useT();
  const path = at({ name });
  const saved = catalogue.connections.find(({ id }) => id === name);
  const title = titleOf(service, saved?.base_url ?? "", t);
  const [credentials, setCredentials] = useState<Credentials>({
    service: service.name,
    base_url: saved?.base_url ?? service.addresses[0] ?? "",
    key: null,
  });
  const [drafts, setDrafts] = useState(() => draftsFor(props));
  const models = drafts.filter(({ isOn }) => isOn).map(({ model }) => model);
  const test = useMutation({
    mutationFn: () => ok(api.POST("/api/connections/{name}/test", { ...path, body: credentials })),
  });
  const change = useMutation({
    mutationFn: (how: "connect" | "disconnect") =>
      asCatalogue(
        how === "connect"
          ? ok(api.PUT("/api/connections/{name}", { ...path, body: { ...credentials, models } }))
          : ok(api.DELETE("/api/connections/{name}", path)),
      ),
    onSuccess(changed, how) {
      catalogueChanged(changed);
      onLeave(t.services.outcomes[how](titleOf(service, credentials.base_url, t)));
    },
  });
  const takesWorkflows = service.templates.some(isWorkflow);
  const add = (model: Model) =>
    setDrafts((all) => [...all.filter((each) => each.model.name !== model.name), { model, isOn: true, isOpen: true }]);
  const hint = takesWorkflows
    ? t.services.workflowHint
    : service.models.length
      ? t.services.unverified
      : t.services.unlisted;

  return (
    <form
      ref={fromTheTop}
      aria-label={title}
      className="flex min-h-full flex-col gap-5 pb-0!"
      spellCheck={false}
      onChange={() => change.error && change.reset()}
      // Confirming prices takes the button, not a stray Enter.
      onKeyDown={(event) => event.key === "Enter" && event.target instanceof HTMLInputElement && event.preventDefault()}
      onSubmit={(event) => {
        event.preventDefault();
        change.mutate("connect");
      }}
    >
      <header className="-mt-1.5 -mb-2 -ml-2 flex items-center gap-1">
        <IconButton icon={ArrowLeft} label={t.services.back} onClick={() => onLeave()} />
        <h3 className="text-base font-semibold">{title}</h3>
      </header>
      <Access
        {...{ service, credentials, test }}
        hasKey={Boolean(saved?.has_key)}
        onChange={(changes) => {
          setCredentials({ ...credentials, ...changes });
          test.reset();
        }}
      />
      <section className="space-y-3 border-t pt-4">
        <header>
          <h4 className="font-semibold">{t.services.models}</h4>
          <p className="mt-1 text-muted">{hint}</p>
        </header>
        {kindsOf(drafts.map(({ model }) => model)).map((kind) => (
          <div key={kind}>
            <h5 className="caption mb-1">{t.services.kinds[kind]}</h5>
            <ul className="divide-y rounded-xl border">
              {drafts
                .filter(({ model }) => model.kind === kind)
                .map((draft) => (
                  <ModelRow
                    key={draft.model.name}
                    {...{ draft, service, catalogue }}
                    onChange={(change) =>
                      setDrafts((all) =>
                        all.map((each) => (each.model.name === draft.model.name ? change(each) : each)),
                      )
                    }
                  />
                ))}
            </ul>
          </div>
        ))}
        {takesWorkflows ? (
          <ImportWorkflow onAdd={add} />
        ) : (
          <AddModel
            service={service}
            offered={test.data?.offered ?? []}
            present={drafts.map(({ model }) => model.name)}
            onAdd={add}
          />
        )}
      </section>
      <footer className="sticky bottom-0 -mx-5 mt-auto space-y-2 border-t bg-raised px-5 py-3">
        <ErrorText error={change.error} />
        <div className="flex justify-between gap-2">
          <Button type="submit" tone="solid" disabled={change.isPending || !models.length}>
            {saved ? t.services.confirmAndSave : t.services.confirmAndConnect}
          </Button>
          {saved && (
            <Button tone="quiet" disabled={change.isPending} onClick={() => change.mutate("disconnect")}>
              {t.services.disconnect}
            </Button>
          )}
        </div>
      </footer>
    </form>
  );
}

import { Check, ChevronRight } from "lucide-react";
import { useState } from "react";
import { useStudio } from "../api/queries";
import type { CatalogueView, ServiceView } from "../api/schema";
import { useT } from "../i18n";
import { Badge, Pending } from "../ui/feedback";
import { hostOf, type Kind, kindsOf, titleOf, useCatalogue } from "./catalogue";
import { Defaults } from "./Defaults";
import { fromTheTop, ServiceForm } from "./ServiceForm";

type Opened = { name: string; service: ServiceView };

function focus(element: HTMLElement | null) {
  element?.focus();
  fromTheTop(element);
}

/** What is connected and what could be, or the form of the one that was picked. */
export function Services() {
  const t = useT();
  const query = useCatalogue();
  const studio = useStudio();
  const [opened, setOpened] = useState<Opened>();
  const [outcome, setOutcome] = useState<string>();
  if (!query.data) return <Pending query={query} />;
  function leave(said = "") {
    setOpened(undefined);
    setOutcome(said);
  }
  if (opened) return <ServiceForm {...opened} catalogue={query.data} onLeave={leave} />;
  return (
    // The form had the focus, and is gone.
    <div ref={outcome === undefined ? null : focus} tabIndex={-1} className="space-y-5 outline-none">
      {outcome && (
        <p role="status" className="flex items-center gap-2 rounded-lg bg-wash px-3 py-2">
          <Check /> {outcome}
        </p>
      )}
      <Connected catalogue={query.data} onOpen={setOpened} />
      {studio && <Defaults studio={studio} />}
      <section aria-label={t.services.connectOne}>
        <h3 className="text-base font-semibold">{t.services.connectOne}</h3>
        <p className="mt-1 text-muted">{t.services.hint}</p>
        <Grid catalogue={query.data} onOpen={setOpened} />
      </section>
    </div>
  );
}

type Props = { catalogue: CatalogueView; onOpen: (opened: Opened) => void };

function Kinds({ of }: { of: { kind: Kind }[] }) {
  const { services: t } = useT();
  const kinds = kindsOf(of).map((kind) => t.kinds[kind]);
  return <span className="caption block">{kinds.join(" · ")}</span>;
}

function Connected({ catalogue: { connections, services }, onOpen }: Props) {
  const t = useT();
  const answering = useStudio()?.chat_model;
  const isFromEnvironment = answering && !connections.some(({ models }) => models.some((m) => m.name === answering));
  if (!connections.length && !isFromEnvironment) return null;
  return (
    <section aria-label={t.services.connected}>
      <h3 className="text-base font-semibold">{t.services.connected}</h3>
      <ul className="mt-2 divide-y rounded-xl border">
        {connections.map(({ id, base_url, models, ...connection }) => {
          // The plugin that brought a service may have been removed, and its key must still be removable.
          const gone = {
            name: id,
            title: { en: id, zh: id },
            addresses: [base_url],
            keys_at: null,
            models: [],
            templates: [],
          };
          const service = services.find(({ name }) => name === connection.service) ?? gone;
          return (
            <li key={id}>
              <button
                type="button"
                className="flex w-full items-center gap-3 rounded-xl px-3 py-2.5 text-left -outline-offset-2 hover:bg-wash"
                onClick={() => onOpen({ name: id, service })}
              >
                <span className="min-w-0 flex-1">
                  <span className="mr-1 font-medium">{titleOf(service, base_url, t)}</span>{" "}
                  {service.addresses.length > 0 && <span className="caption">{hostOf(base_url)}</span>}
                  <span className="caption block truncate">{t.list(models.map(({ name }) => name))}</span>
                </span>
                <ChevronRight className="text-muted" />
              </button>
            </li>
          );
        })}
        {isFromEnvironment && (
          <li className="px-3 py-2.5">
            <span className="mr-1 font-medium">{answering}</span> <Badge>{t.services.fromEnvironment}</Badge>
            <span className="caption block">{t.services.fromEnvironmentHint}</span>
          </li>
        )}
      </ul>
    </section>
  );
}

function Grid({ catalogue: { connections, services }, onOpen }: Props) {
  const t = useT();
  function open(service: ServiceView) {
    let name = service.name;
    for (let number = 2; connections.some(({ id }) => id === name); number++) name = `${service.name}-${number}`;
    onOpen({ name, service });
  }
  // Those that need only a key come first, and the one for any other address last.
  const rank = ({ keys_at, addresses }: ServiceView) => Number(!keys_at) + Number(!addresses.length);
  return (
    <div className="mt-3 grid grid-cols-2 gap-2 md:grid-cols-3">
      {services
        .toSorted((a, b) => rank(a) - rank(b))
        .map((service) => (
          <button
            key={service.name}
            type="button"
            className="flex flex-col gap-0.5 rounded-xl border px-3 py-2.5 text-left hover:bg-wash"
            onClick={() => open(service)}
          >
            <span className="font-medium">{t.say(service.title)}</span>
            <Kinds of={service.templates.map(({ usual }) => usual)} />
          </button>
        ))}
    </div>
  );
}

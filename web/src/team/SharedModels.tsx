import type { StudioView } from "../api/schema";
import { useT } from "../i18n";
import type { Kind } from "../services/catalogue";
import { Defaults } from "../services/Defaults";
import { Badge } from "../ui/feedback";
import { Part } from "../ui/forms";

/** What a member sees in place of the connections. */
export function SharedModels({ studio }: { studio: StudioView }) {
  const t = useT();
  return (
    <>
      <Part title={t.team.models} hint={t.team.modelsHint(t.say(studio.account.whom_to_ask))}>
        <ul className="divide-y">
          {studio.models.map(({ name, kind }) => (
            <li key={name} className="flex items-center justify-between gap-2 py-2.5 font-medium">
              {name} <Badge>{t.services.kinds[kind as Kind]}</Badge>
            </li>
          ))}
        </ul>
      </Part>
      <Defaults studio={studio} />
    </>
  );
}

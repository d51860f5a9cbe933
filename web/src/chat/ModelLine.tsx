import { useStudio } from "../api/queries";
import type { ChatUsage } from "../api/schema";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { usageOf } from "./usage";

/** Who answers, and what this conversation has used. */
export function ModelLine({ usage }: { usage?: ChatUsage }) {
  const t = useT();
  const studio = useStudio();
  const settings = useSettings();
  return (
    <p className="caption flex min-h-4 flex-wrap justify-between gap-x-3 px-1">
      {studio?.guided && <span className="truncate">{t.chat.guided}</span>}
      <button
        type="button"
        className={studio?.guided ? "link shrink-0 text-ink" : "truncate hover:text-ink"}
        onClick={() => settings.open()}
      >
        {studio?.guided ? t.connectModel : studio?.connections["openai-chat"]?.model}
      </button>
      {!studio?.guided && usage && usage.calls > 0 && (
        <span className="tabular-nums">{t.labelled(t.chat.inAll, usageOf(usage, t))}</span>
      )}
    </p>
  );
}

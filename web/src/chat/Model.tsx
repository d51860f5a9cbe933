import { ChevronDown } from "lucide-react";
import { useStudio } from "../api/queries";
import type { ChatUsage } from "../api/schema";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { usageOf } from "./usage";

/** Who answers. A studio has one chat model, which is chosen in Settings. */
export function ModelPicker() {
  const t = useT();
  const studio = useStudio();
  const settings = useSettings();
  if (!studio) return null;
  return (
    <button
      type="button"
      title={t.chat.changeModel}
      className="flex h-8 min-w-0 items-center gap-1 rounded-lg px-2 text-xs font-medium text-muted hover:bg-wash hover:text-ink"
      onClick={() => settings.open()}
    >
      <span className="truncate">{studio.connections["openai-chat"]?.model ?? t.connectModel}</span>
      <ChevronDown className="size-3" />
    </button>
  );
}

/** What this conversation has used. */
export function UsageLine({ usage }: { usage?: ChatUsage }) {
  const t = useT();
  const total = usage?.calls ? t.labelled(t.chat.inAll, usageOf(usage, t, t.runningTotal)) : "";
  return <p className="caption min-h-4 text-center tabular-nums">{useStudio()?.guided ? t.chat.guided : total}</p>;
}

import { Check, ChevronDown, Dot, Settings } from "lucide-react";
import { api, ok } from "../api/client";
import { refetch, useStudio } from "../api/queries";
import type { ChatUsage } from "../api/schema";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { Menu } from "../ui/Menu";
import { toastError } from "../ui/Toasts";
import { usageOf } from "./usage";

export function ModelPicker() {
  const t = useT();
  const studio = useStudio();
  const settings = useSettings();
  if (!studio) return null;
  const choose = (name: string) =>
    ok(api.PUT("/api/chat-model", { body: { name } })).then(() => refetch("studio"), toastError);
  const models = studio.models
    .filter(({ kind }) => kind === "chat")
    .map(({ name }) => ({
      icon: name === studio.chat_model ? Check : Dot,
      label: name,
      act: () => void (name !== studio.chat_model && choose(name)),
    }));
  const isMember = !studio.account.is_admin;
  if (isMember) models.push({ icon: studio.guided ? Check : Dot, label: t.team.guided, act: () => void choose("") });
  const connects = studio.guided && !isMember;
  const button = (
    <button
      type="button"
      title={t.chat.changeModel}
      className="flex h-8 min-w-0 items-center gap-1 rounded-lg px-2 text-xs font-medium text-muted hover:bg-wash hover:text-ink"
      onClick={() => connects && settings.open()}
    >
      <span className="truncate">{studio.chat_model ?? (isMember ? t.team.guided : t.connectModel)}</span>
      <ChevronDown className="size-3" />
    </button>
  );
  const manage = { icon: Settings, label: t.settings.title, act: () => settings.open() };
  return connects ? button : <Menu items={[...models, manage]}>{button}</Menu>;
}

/** What this conversation has used. */
export function UsageLine({ usage }: { usage?: ChatUsage }) {
  const t = useT();
  const total = usage?.calls ? t.labelled(t.chat.inAll, usageOf(usage, t, true)) : "";
  const studio = useStudio();
  const guided = studio?.guided_because ? t.say(studio.guided_because) : t.chat.guided;
  return <p className="caption min-h-4 text-center tabular-nums">{studio?.guided ? guided : total}</p>;
}

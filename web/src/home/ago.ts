import type { Dictionary } from "../i18n";

const MINUTES = { day: 1440, hour: 60, minute: 1 };

/** "3 hours ago" for a week, and the date after that. */
export function ago(moment: string, t: Dictionary) {
  const minutes = (Date.now() - Date.parse(moment)) / 60_000;
  if (minutes > 7 * MINUTES.day) return new Date(moment).toLocaleDateString(t.language, { dateStyle: "medium" });
  const unit = (["day", "hour", "minute"] as const).find((each) => minutes >= MINUTES[each]);
  return unit ? new Intl.RelativeTimeFormat(t.language).format(-Math.floor(minutes / MINUTES[unit]), unit) : t.justNow;
}

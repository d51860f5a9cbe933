import type { ChatUsage } from "../api/schema";
import type { Dictionary } from "../i18n";

/** With no prices entered it names no cost, which is not to say that there was none. */
export function usageOf(
  { calls, unreported, input_tokens, output_tokens, cost }: ChatUsage,
  t: Dictionary,
  money = t.money,
) {
  const price = money(cost);
  return [
    unreported < calls && t.chat.tokens(input_tokens + output_tokens),
    unreported > 0 && (unreported < calls ? t.chat.partlyUnreported(unreported) : t.chat.unreported),
    price && (unreported ? t.chat.about(price) : price),
  ]
    .filter(Boolean)
    .join(" · ");
}

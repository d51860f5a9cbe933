import type { ChatUsage } from "../api/schema";
import type { Dictionary } from "../i18n";

/**
 * With no prices entered it names no cost, which is not to say that there was none.
 * Only the total says that tokens went unreported, or every turn would.
 */
export function usageOf(
  { calls, unreported, input_tokens, output_tokens, cost }: ChatUsage,
  t: Dictionary,
  isTotal = false,
) {
  const price = isTotal ? t.runningTotal(cost) : t.money(cost);
  return [
    unreported < calls && t.chat.tokens(input_tokens + output_tokens),
    isTotal && unreported > 0 && (unreported < calls ? t.chat.partlyUnreported(unreported) : t.chat.unreported),
    price && (unreported ? t.chat.about(price) : price),
  ]
    .filter(Boolean)
    .join(" · ");
}

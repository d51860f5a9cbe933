import type { LucideIcon } from "lucide-react";
import { Tooltip } from "radix-ui";
import type { ComponentProps, MouseEvent } from "react";

const TONES = {
  plain: "border bg-raised text-ink hover:bg-wash",
  quiet: "text-muted hover:bg-wash hover:text-ink",
  solid: "bg-ink text-surface hover:bg-ink/85",
  go: "bg-go text-surface hover:bg-go/90",
  danger: "bg-danger text-surface hover:bg-danger/90",
};
const SIZES = {
  icon: "size-8 pointer-coarse:size-10",
  small: "h-6.5 px-2 text-xs",
  normal: "h-8 px-3 pointer-coarse:h-10",
  large: "h-11 px-5 text-base",
};

type Look = { tone?: keyof typeof TONES; size?: keyof typeof SIZES };
type Props = ComponentProps<"button"> & Look;

export const buttonClass = ({ tone = "plain", size = "normal" }: Look = {}) =>
  `inline-flex shrink-0 items-center justify-center gap-1.5 rounded-lg font-medium whitespace-nowrap transition-colors disabled:pointer-events-none disabled:opacity-40 ${TONES[tone]} ${SIZES[size]}`;

export function Button({ tone, size, className = "", ...props }: Props) {
  return <button type="button" className={`${buttonClass({ tone, size })} ${className}`} {...props} />;
}

export function IconButton({ icon: Icon, label, ...props }: Props & { icon: LucideIcon; label: string }) {
  return (
    <Tooltip.Root disableHoverableContent>
      {/* A tip that opened on focus would swallow the Escape meant for its dialog. */}
      <Tooltip.Trigger asChild onFocus={(event) => event.preventDefault()}>
        <Button tone="quiet" size="icon" aria-label={label} {...props}>
          <Icon />
        </Button>
      </Tooltip.Trigger>
      <Tooltip.Portal>
        <Tooltip.Content sideOffset={6} className="z-50 rounded-md bg-ink px-2 py-1 text-xs text-surface">
          {label}
        </Tooltip.Content>
      </Tooltip.Portal>
    </Tooltip.Root>
  );
}

/** The second click of a double click is ignored: by then the next card's button may be under the pointer. */
export const singly = (act: () => void) => (event: MouseEvent) => event.detail <= 1 && act();

export function ApproveButton({ onApprove, ...props }: Props & { onApprove: () => void }) {
  return <Button tone="go" onClick={singly(onApprove)} {...props} />;
}

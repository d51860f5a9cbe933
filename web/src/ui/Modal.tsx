import { X } from "lucide-react";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { useT } from "../i18n";
import { IconButton } from "./Button";

type Props = Dialog.DialogContentProps & { title: string; actions?: ReactNode; footer?: ReactNode };

/** The content of a `Dialog.Root`. */
export function Modal({ title, className = "", actions, footer, children, ...content }: Props) {
  const t = useT();
  return (
    <Dialog.Portal>
      <Dialog.Overlay className="fixed inset-0 z-30 grid grid-cols-1 place-items-center bg-scrim p-2 md:p-6 backdrop-blur-xs">
        <Dialog.Content
          {...content}
          aria-describedby={undefined}
          onOpenAutoFocus={(event) => {
            // The first control is Close, which should not be what a stray Enter presses.
            event.preventDefault();
            (event.currentTarget as HTMLElement).focus();
          }}
          className={`nokey panel flex max-h-[calc(100dvh-3rem)] max-w-full flex-col overflow-hidden outline-none ${className}`}
        >
          <header className="flex items-center gap-2 border-b py-2.5 pr-3 pl-5">
            <Dialog.Title className="mr-auto truncate text-base font-semibold">{title}</Dialog.Title>
            {actions}
            <Dialog.Close asChild>
              <IconButton icon={X} label={t.close} />
            </Dialog.Close>
          </header>
          {/* biome-ignore lint/a11y/noNoninteractiveTabindex: long content scrolls by keyboard */}
          <div tabIndex={0} className="grow overflow-auto -outline-offset-2">
            {children}
          </div>
          {footer}
        </Dialog.Content>
      </Dialog.Overlay>
    </Dialog.Portal>
  );
}

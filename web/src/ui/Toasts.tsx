import { CircleAlert, X } from "lucide-react";
import { Toast } from "radix-ui";
import { create } from "zustand";
import { reasonOf } from "../api/client";
import { getT, useT } from "../i18n";
import { Button, IconButton } from "./Button";

type Action = { label: string; act: () => void };

const useToasts = create(() => ({ shown: [] as { text: string; action?: Action }[] }));

const without = (text: string) => useToasts.getState().shown.filter((each) => each.text !== text);

/** Reports a fault, or with an action something done that can be taken back. */
export const toast = (text: string, action?: Action) =>
  useToasts.setState({ shown: [...without(text), { text, action }] });
export const toastError = (error: unknown) => toast(getT().say(reasonOf(error)));

const dismiss = (text: string) => useToasts.setState({ shown: without(text) });

export function Toasts() {
  const t = useT();
  return (
    <Toast.Provider duration={10_000}>
      {useToasts((toasts) => toasts.shown).map(({ text, action }) => (
        <Toast.Root
          key={text}
          onOpenChange={() => dismiss(text)}
          className="panel flex items-center gap-2.5 py-2 pr-2 pl-4"
        >
          {!action && <CircleAlert className="text-danger" />}
          <Toast.Description className="flex-1">{text}</Toast.Description>
          {action && (
            <Toast.Action asChild altText={action.label}>
              <Button onClick={action.act}>{action.label}</Button>
            </Toast.Action>
          )}
          <Toast.Close asChild>
            <IconButton icon={X} label={t.close} />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport
        label={t.notices}
        className="fixed inset-x-4 bottom-20 z-40 mx-auto flex max-w-md flex-col gap-2 outline-none"
      />
    </Toast.Provider>
  );
}

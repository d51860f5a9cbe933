import { CircleAlert, X } from "lucide-react";
import { Toast } from "radix-ui";
import { create } from "zustand";
import { reasonOf } from "../api/client";
import { getT, useT } from "../i18n";
import { IconButton } from "./Button";

const useToasts = create(() => ({ texts: [] as string[] }));

export const toast = (text: string) => useToasts.setState(({ texts }) => ({ texts: [...new Set([...texts, text])] }));
export const toastError = (error: unknown) => toast(getT().say(reasonOf(error)));

const dismiss = (text: string) => useToasts.setState(({ texts }) => ({ texts: texts.filter((each) => each !== text) }));

export function Toasts() {
  const t = useT();
  return (
    <Toast.Provider duration={10_000}>
      {useToasts((toasts) => toasts.texts).map((text) => (
        <Toast.Root
          key={text}
          onOpenChange={() => dismiss(text)}
          className="panel flex items-center gap-2.5 py-2 pr-2 pl-4"
        >
          <CircleAlert className="text-danger" />
          <Toast.Description className="flex-1">{text}</Toast.Description>
          <Toast.Close asChild>
            <IconButton icon={X} label={t.close} />
          </Toast.Close>
        </Toast.Root>
      ))}
      <Toast.Viewport className="fixed top-16 left-4 z-40 flex w-md flex-col gap-2 outline-none" />
    </Toast.Provider>
  );
}

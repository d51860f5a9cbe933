import { useMutation } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import { useState } from "react";
import { api, ok } from "../api/client";
import { refetch } from "../api/queries";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Modal } from "../ui/Modal";
import { toast, toastError } from "../ui/Toasts";

/** `count` is of the whole trash, whatever a search is showing. */
export function EmptyTrash({ count }: { count: number }) {
  const t = useT();
  const words = t.home.emptying;
  const [asking, setAsking] = useState(false);
  const empty = useMutation({
    mutationFn: () => ok(api.DELETE("/api/trash")),
    onSuccess: ({ kept }) => kept && toast(words.kept(kept)),
    onError: toastError,
    onSettled() {
      setAsking(false);
      return refetch("canvases");
    },
  });
  return (
    <Dialog.Root open={asking} onOpenChange={setAsking}>
      <Dialog.Trigger asChild>
        <Button disabled={!count}>{words.open}</Button>
      </Dialog.Trigger>
      <Modal title={words.title} className="w-md">
        <div className="grid gap-3 p-5">
          <p>{words.loss(count)}</p>
          <p className="text-muted">{words.money}</p>
          <div className="mt-2 flex justify-end gap-2">
            <Dialog.Close asChild>
              <Button>{t.cancel}</Button>
            </Dialog.Close>
            <Button tone="danger" disabled={empty.isPending} onClick={() => empty.mutate()}>
              {words.confirm}
            </Button>
          </div>
        </div>
      </Modal>
    </Dialog.Root>
  );
}

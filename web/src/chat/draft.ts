import { useMutation } from "@tanstack/react-query";
import { useEffect, useRef } from "react";
import { newId } from "../api/client";
import { sendMessage } from "../api/queries";
import type { AttachmentView } from "../api/schema";
import { useBoard, useBoardState } from "../board/context";
import { selectedNodes } from "../board/store";
import { useT } from "../i18n";
import { useUploads } from "../ui/files";
import { useRemembered } from "../ui/storage";

/** `id` is that of the message to be. It changes with the content, so sending twice stores it once. */
type Content = { id: string; text: string; attachments: AttachmentView[]; guides: string[] };

const BLANK: Content = { id: "", text: "", attachments: [], guides: [] };

export type Draft = ReturnType<typeof useDraft>;

export function useDraft(conversationId: string) {
  const { language } = useT();
  const { canvasId, store, outbox } = useBoard();
  const [content, setContent] = useRemembered(`draft:${conversationId}`, BLANK);
  const [uploads, upload] = useUploads();
  const input = useRef<HTMLTextAreaElement>(null);
  const edit = (change: (now: Content) => Partial<Content>) =>
    setContent((now) => ({ ...now, ...change(now), id: newId() }));

  const sending = useMutation({
    async mutationFn({ id, text, attachments, guides }: Content) {
      // The agent should see the canvas that the user sees.
      await outbox.flush();
      const node_ids = selectedNodes(store.getState()).map((node) => node.id);
      const asset_ids = attachments.map((attachment) => attachment.asset_id);
      await sendMessage(canvasId, conversationId, { id, text, asset_ids, node_ids, guides, language });
    },
    onSuccess: (_, sent) => setContent((now) => (now.id === sent.id ? BLANK : now)),
  });

  // The answer may have been lost, to the network or a reload, though the message was stored.
  const isStored = useBoardState((state) => content.id in state.messages);
  const { reset } = sending;
  useEffect(() => {
    if (!isStored) return;
    setContent(BLANK);
    reset();
  }, [isStored, setContent, reset]);

  const canSend = Boolean(content.text.trim() || content.attachments.length) && !uploads.length && !sending.isPending;
  return {
    ...content,
    input,
    uploads,
    canSend,
    isSending: sending.isPending,
    error: sending.error,
    send: () => canSend && sending.mutate(content),
    write: (text: string) => edit(() => ({ text })),
    setGuides: (guides: string[]) => edit(() => ({ guides })),
    attach: (files: File[]) =>
      upload(files, ({ id, name, kind }) =>
        edit((now) => ({ attachments: [...now.attachments, { asset_id: id, name, kind }] })),
      ),
    detach: (assetId: string) =>
      edit((now) => ({ attachments: now.attachments.filter((each) => each.asset_id !== assetId) })),
  };
}

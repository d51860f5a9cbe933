import { useMutation } from "@tanstack/react-query";
import { createContext, useEffect, useRef } from "react";
import { newId } from "../api/client";
import { sendMessage } from "../api/queries";
import { LIMITS } from "../api/rules";
import type { AttachmentView, MessageForm } from "../api/schema";
import { useBoard, useBoardState } from "../board/context";
import type { BoardState } from "../board/store";
import { useT } from "../i18n";
import { useUploads } from "../ui/files";
import { useRemembered } from "../ui/storage";

/** `id` is that of the message to be. It changes with the content, so sending twice stores it once. */
type Content = { id: string; text: string; attachments: AttachmentView[]; guides: string[]; mentioned: string[] };

const BLANK: Content = { id: "", text: "", attachments: [], guides: [], mentioned: [] };

/** The nodes that go with a message: the selected and the mentioned. */
const nodesOf = ({ selection, nodes }: BoardState, mentioned: string[]) =>
  [...new Set([...selection, ...mentioned])].flatMap((id) => nodes[id] ?? []);

export type Draft = ReturnType<typeof useDraft>;

export const DraftContext = createContext<Draft | null>(null);

export function useDraft(conversationId: string) {
  const { language, chat: t } = useT();
  const { canvasId, store, outbox } = useBoard();
  const [content, setContent] = useRemembered(`draft:${conversationId}`, BLANK);
  const [uploads, upload] = useUploads();
  const input = useRef<HTMLTextAreaElement>(null);
  const edit = (change: (now: Content) => Partial<Content>) =>
    setContent((now) => ({ ...now, ...change(now), id: newId() }));

  function asMessage({ id, text, attachments, guides, mentioned }: Content): MessageForm {
    const node_ids = nodesOf(store.getState(), mentioned).map((node) => node.id);
    return { id, text, asset_ids: attachments.map(({ asset_id }) => asset_id), node_ids, guides, language };
  }
  const sending = useMutation({
    async mutationFn(sent: Content) {
      // The agent should see the canvas that the user sees.
      await outbox.flush();
      await sendMessage(canvasId, conversationId, asMessage(sent));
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

  const nodes = useBoardState((state) => nodesOf(state, content.mentioned));
  const excess =
    (nodes.length > LIMITS.nodes && t.tooManyNodes(LIMITS.nodes)) ||
    (content.attachments.length > LIMITS.attachments && t.tooManyFiles(LIMITS.attachments));
  const canSend =
    Boolean(content.text.trim() || content.attachments.length) && !excess && !uploads.length && !sending.isPending;
  return {
    ...content,
    input,
    nodes,
    excess,
    uploads,
    canSend,
    isSending: sending.isPending,
    error: sending.error,
    message: () => asMessage(content),
    send: () => canSend && sending.mutate(content),
    write: (text: string) => edit(() => ({ text })),
    setGuides: (guides: string[]) => edit(() => ({ guides })),
    mention: (nodeId: string) => edit((now) => ({ mentioned: [...now.mentioned, nodeId] })),
    leaveOut(nodeIds: string[]) {
      const gone = new Set(nodeIds);
      store.set({ selection: new Set([...store.getState().selection].filter((id) => !gone.has(id))) });
      edit((now) => ({ mentioned: now.mentioned.filter((id) => !gone.has(id)) }));
    },
    attach: (files: File[]) =>
      upload(files, ({ id, name, kind }) =>
        edit((now) => ({ attachments: [...now.attachments, { asset_id: id, name, kind }] })),
      ),
    detach: (assetId: string) =>
      edit((now) => ({ attachments: now.attachments.filter((each) => each.asset_id !== assetId) })),
  };
}

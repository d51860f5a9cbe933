import { useQuery } from "@tanstack/react-query";
import { Dialog } from "radix-ui";
import type { ReactNode } from "react";
import { api, at, ok } from "../api/client";
import { Pending } from "./feedback";
import { Modal } from "./Modal";
import { splitAt } from "./quotes";

type Props = { assetId: string; quote?: string };

const scrollTo = (mark: HTMLElement | null) => mark?.scrollIntoView({ block: "center" });

/** A file's text as the agent reads it. Its child is the button that opens it. */
export function DocumentViewer({ name, children, ...text }: Props & { name: string; children: ReactNode }) {
  return (
    <Dialog.Root>
      <Dialog.Trigger asChild>{children}</Dialog.Trigger>
      <Modal title={name} className="w-2xl">
        <Text {...text} />
      </Modal>
    </Dialog.Root>
  );
}

function Text({ assetId, quote = "" }: Props) {
  const text = useQuery({
    queryKey: ["text", assetId],
    queryFn: () => ok(api.GET("/api/assets/{asset_id}/text", { ...at({ asset_id: assetId }), parseAs: "text" })),
    staleTime: Infinity,
  });
  if (text.data === undefined) return <Pending query={text} />;
  const [before, found, after] = splitAt(text.data, quote);
  return (
    <p className="p-5 text-base whitespace-pre-wrap">
      {before}
      {found && (
        <mark ref={scrollTo} className="rounded-sm bg-caution/25 py-0.5 text-ink">
          {found}
        </mark>
      )}
      {after}
    </p>
  );
}

import { keepPreviousData, useMutation, useQuery } from "@tanstack/react-query";
import { api, at, ok } from "../../api/client";
import { refetch } from "../../api/queries";
import type { NodeView } from "../../api/schema";
import { useBoardState } from "../../board/context";
import { useT } from "../../i18n";
import { specsOf } from "../../money/request";
import { ApproveButton } from "../../ui/Button";
import { ErrorText } from "../../ui/feedback";

/** The click is the approval, so it works only while the price on it is that of the recipe on screen. */
export function Generate({ node }: { node: NodeView }) {
  const t = useT();
  const path = at({ node_id: node.id });
  const involved = [node.id, ...node.inputs.map((input) => input.node_id)];
  const eventNumber = useBoardState((state) => state.event_number);
  const isUnsaved = useBoardState((state) =>
    state.batches.some((batch) => batch.operations.some((operation) => involved.includes(operation.node_id))),
  );
  const shown = useQuery({
    queryKey: ["offer", node.id, eventNumber],
    queryFn: () => ok(api.GET("/api/nodes/{node_id}/offer", path)),
    enabled: !isUnsaved,
    placeholderData: keepPreviousData,
    gcTime: 0,
  });
  const generate = useMutation({
    mutationFn: (fingerprint: string) =>
      ok(api.POST("/api/nodes/{node_id}/generate", { ...path, body: { fingerprint } })),
    onError: () => refetch("offer"),
  });
  const { offer, obstacle } = shown.data ?? {};
  const price = offer && (offer.request.price?.text ?? t.recipe.free);
  const specs = offer?.request.price && [specsOf(offer.request, t), offer.request.is_estimate && t.recipe.estimate];
  return (
    <footer className="space-y-2 border-t p-3">
      {obstacle && <p className="caption px-1">{t.say(obstacle)}</p>}
      {specs && <p className="caption px-1 break-keep">{specs.filter(Boolean).join(" · ")}</p>}
      <ErrorText error={generate.error ?? shown.error} />
      <ApproveButton
        className="w-full"
        // Leaving a poster's field would set it, and this click would then find it at work.
        onMouseDown={(event) => node.recipe.layout && event.preventDefault()}
        disabled={!offer || isUnsaved || shown.isPlaceholderData || generate.isPending}
        onApprove={() => offer && generate.mutate(offer.fingerprint)}
      >
        {price ? `${t.recipe.generate} · ${price}` : t.recipe.generate}
      </ApproveButton>
    </footer>
  );
}

import { useQuery } from "@tanstack/react-query";
import { api, ok } from "../api/client";
import { queryClient, refetch } from "../api/queries";
import type { CatalogueView, ModelOutput, ServiceView } from "../api/schema";
import type { Dictionary } from "../i18n";

export type Model = ModelOutput;
export type Kind = Model["kind"];

export const KINDS: Kind[] = ["chat", "image", "video", "audio"];

/** The client's types widen a size from a pair to a list. */
export const asCatalogue = (answer: Promise<object>) => answer as Promise<CatalogueView>;

export const useCatalogue = () =>
  useQuery({ queryKey: ["catalogue"], queryFn: () => asCatalogue(ok(api.GET("/api/connections"))) });

export function catalogueChanged(catalogue: CatalogueView) {
  queryClient.setQueryData(["catalogue"], catalogue);
  refetch("studio", "thread", "offer", "run");
}

export const kindsOf = (models: { kind: Kind }[]) => KINDS.filter((kind) => models.some((each) => each.kind === kind));

export const templateOf = ({ templates }: ServiceView, { provider, kind }: Model) =>
  templates.find((each) => each.provider === provider && each.usual.kind === kind);

export const hostOf = (address: string) => address.replace(/^\w+:\/\//, "").split("/")[0] ?? "";

/** A service that has no address of its own could be anyone's, so a connection to it goes by its host. */
export const titleOf = ({ title, addresses }: ServiceView, address: string, t: Dictionary) =>
  (!addresses.length && hostOf(address)) || t.say(title);

/** A record with one entry set, or left out if it has no value. */
export function withEntry<T>(record: Record<string, T> | undefined, key: string, value: T | undefined) {
  const { [key]: _, ...others } = record ?? {};
  return value === undefined ? others : { ...record, [key]: value };
}

import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";

// Many jobs make many events, and each reading costs the server the whole view.
const REST_MS = 250;

/** A view that events do not carry. It is read again when `revision` moves on, one request at a time. */
export function useLive<T>(key: string[], revision: number | undefined, read: () => Promise<T>) {
  const { data, dataUpdatedAt, error, isFetching, refetch } = useQuery({
    queryKey: ["live", ...key],
    queryFn: async () => ({ revision, view: await read() }),
    enabled: revision !== undefined,
    gcTime: 0,
  });
  const outdated = data && data.revision !== revision && !isFetching && !error ? data : undefined;
  useEffect(() => {
    if (!outdated) return;
    const timer = setTimeout(refetch, dataUpdatedAt + REST_MS - Date.now());
    return () => clearTimeout(timer);
  }, [outdated, dataUpdatedAt, refetch]);
  return { data: data?.view, error, refetch };
}

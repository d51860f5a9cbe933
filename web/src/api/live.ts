import { useQuery } from "@tanstack/react-query";
import { useEffect } from "react";

/** A view that events do not carry. It is read again when `revision` moves on, one request at a time. */
export function useLive<T>(key: string[], revision: number | undefined, read: () => Promise<T>) {
  const { data, error, isFetching, refetch } = useQuery({
    queryKey: ["live", ...key],
    queryFn: async () => ({ revision, view: await read() }),
    enabled: revision !== undefined,
    gcTime: 0,
  });
  const outdated = data && data.revision !== revision && !isFetching && !error ? data : undefined;
  useEffect(() => {
    if (outdated) void refetch();
  }, [outdated, refetch]);
  return { data: data?.view, error, refetch };
}

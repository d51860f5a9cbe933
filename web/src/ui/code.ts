import { useQuery } from "@tanstack/react-query";

/** A part of the page that loads when it is first needed. Suspense would hold it back for 300 ms. */
export const useCode = <T>(name: string, load: () => Promise<T>, enabled = true) =>
  useQuery({
    queryKey: ["code", name],
    queryFn: load,
    enabled,
    staleTime: Infinity,
    gcTime: Infinity,
    structuralSharing: false,
    throwOnError: true,
  }).data;

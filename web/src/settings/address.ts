import { useLocation, useSearchParams } from "wouter";

/** Settings open over any page, at that page's address plus `?settings`. */
export function useSettings() {
  const [path, navigate] = useLocation();
  const [search] = useSearchParams();
  return {
    isOpen: search.has("settings"),
    open: () => navigate(`${path}?settings`),
    close: () => navigate(path, { replace: true }),
  };
}

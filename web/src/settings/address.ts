import { useLocation, useSearchParams } from "wouter";

export const SECTIONS = ["models", "skills", "spending", "account", "team", "appearance"] as const;

export type Section = (typeof SECTIONS)[number];

/** Settings open over any page, at that page's address plus `?settings=section`. */
export function useSettings() {
  const [path, navigate] = useLocation();
  const [search] = useSearchParams();
  const isOpen = search.has("settings");
  return {
    isOpen,
    section: SECTIONS.find((section) => section === search.get("settings")) ?? "models",
    open: (section: Section = "models") => navigate(`${path}?settings=${section}`, { replace: isOpen }),
    close: () => navigate(path, { replace: true }),
  };
}

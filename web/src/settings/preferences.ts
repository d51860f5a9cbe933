import { create } from "zustand";
import { persist } from "zustand/middleware";

type Preferences = { language: "en" | "zh"; theme: "system" | "light" | "dark" };

// public/early.js reads the same key.
export const usePreferences = create(
  persist((): Preferences => ({ language: navigator.language.startsWith("zh") ? "zh" : "en", theme: "system" }), {
    name: "preferences",
  }),
);

function apply({ language, theme }: Preferences) {
  document.documentElement.lang = language === "zh" ? "zh-CN" : "en";
  document.documentElement.dataset.theme = theme;
}

apply(usePreferences.getState());
usePreferences.subscribe(apply);

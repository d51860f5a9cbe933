import { usePreferences } from "../settings/preferences";
import { en } from "./en";
import { zh } from "./zh";

export type Dictionary = typeof en;

const dictionaries = { en, zh };

export const useT = () => dictionaries[usePreferences((preferences) => preferences.language)];

/** For code outside components. */
export const getT = () => dictionaries[usePreferences.getState().language];

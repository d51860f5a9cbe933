import { usePreferences } from "../settings/preferences";
import * as brief from "./brief";
import * as canvas from "./canvas";
import * as cards from "./cards";
import * as chat from "./chat";
import * as common from "./common";
import * as home from "./home";
import * as jobs from "./jobs";
import * as money from "./money";
import * as recipe from "./recipe";
import * as services from "./services";
import * as settings from "./settings";
import * as shots from "./shots";
import * as team from "./team";

const dictionaries = {
  en: {
    ...brief.en,
    ...canvas.en,
    ...cards.en,
    ...chat.en,
    ...common.en,
    ...home.en,
    ...jobs.en,
    ...money.en,
    ...recipe.en,
    ...services.en,
    ...settings.en,
    ...team.en,
    ...shots.en,
  },
  zh: {
    ...brief.zh,
    ...canvas.zh,
    ...cards.zh,
    ...chat.zh,
    ...common.zh,
    ...home.zh,
    ...jobs.zh,
    ...money.zh,
    ...recipe.zh,
    ...services.zh,
    ...settings.zh,
    ...team.zh,
    ...shots.zh,
  },
};

export type Dictionary = typeof dictionaries.en;

export const useT = () => dictionaries[usePreferences((preferences) => preferences.language)];

/** For code outside components. */
export const getT = () => dictionaries[usePreferences.getState().language];

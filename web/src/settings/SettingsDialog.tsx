import { Dialog, Tabs } from "radix-ui";
import type { ReactNode } from "react";
import { useStudio } from "../api/queries";
import { useT } from "../i18n";
import { Services } from "../services/Services";
import { Account } from "../team/Account";
import { SharedModels } from "../team/SharedModels";
import { Team } from "../team/Team";
import { optionsOf, Segments } from "../ui/fields";
import { Modal } from "../ui/Modal";
import { SECTIONS, type Section, useSettings } from "./address";
import { usePreferences } from "./preferences";
import { Skills } from "./Skills";
import { SpendingForm } from "./SpendingForm";

export function SettingsDialog() {
  const { settings: t, loading } = useT();
  const studio = useStudio();
  const settings = useSettings();
  // Someone who works alone sees nothing of teams until they ask to invite people.
  const showsTeam = studio?.account.is_admin && (!studio.account.is_alone || settings.section === "team");
  const sections = SECTIONS.filter((section) => section !== "team" || showsTeam);
  const shown = sections.includes(settings.section) ? settings.section : "account";
  const contents: Record<Section, ReactNode> = {
    models: studio && (studio.account.is_admin ? <Services /> : <SharedModels studio={studio} />),
    skills: <Skills />,
    spending: studio && <SpendingForm studio={studio} />,
    account: studio && <Account account={studio.account} />,
    team: <Team />,
    appearance: <Appearance />,
  };
  return (
    <Dialog.Root open={settings.isOpen} onOpenChange={settings.close}>
      <Modal title={t.title} className="w-[52rem]">
        <Tabs.Root
          orientation="vertical"
          value={shown}
          onValueChange={(section) => settings.open(section as Section)}
          className="flex h-[min(42rem,100dvh-7rem)] max-md:flex-col"
        >
          <Tabs.List
            aria-label={t.title}
            className="flex shrink-0 gap-0.5 p-2 max-md:flex-wrap max-md:border-b md:w-44 md:flex-col md:border-r"
          >
            {sections.map((section) => (
              <Tabs.Trigger
                key={section}
                value={section}
                className="h-8 rounded-lg px-3 text-left font-medium text-muted outline-offset-0 hover:text-ink aria-selected:bg-wash aria-selected:text-ink"
              >
                {t.sections[section]}
              </Tabs.Trigger>
            ))}
          </Tabs.List>
          {sections.map((section) => (
            // Kept mounted, so that a look at another section loses nothing typed.
            <Tabs.Content
              key={section}
              value={section}
              forceMount
              hidden={section !== shown}
              className="min-w-0 flex-1 scroll-pb-20 overflow-y-auto -outline-offset-2 *:p-5"
            >
              {contents[section] ?? <p className="text-muted">{loading}</p>}
            </Tabs.Content>
          ))}
        </Tabs.Root>
      </Modal>
    </Dialog.Root>
  );
}

function Appearance() {
  const { settings: t } = useT();
  const { language, theme } = usePreferences();
  return (
    <div className="max-w-sm space-y-4">
      <Segments
        label={t.language}
        value={language}
        options={optionsOf({ zh: "中文", en: "English" })}
        onChange={(language) => usePreferences.setState({ language })}
      />
      <Segments
        label={t.theme}
        value={theme}
        options={optionsOf(t.themes)}
        onChange={(theme) => usePreferences.setState({ theme })}
      />
    </div>
  );
}

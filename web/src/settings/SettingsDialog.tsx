import { Dialog } from "radix-ui";
import { useStudio } from "../api/queries";
import { useT } from "../i18n";
import { optionsOf, Segments } from "../ui/fields";
import { Modal } from "../ui/Modal";
import { useSettings } from "./address";
import { ConnectionForm } from "./ConnectionForm";
import { usePreferences } from "./preferences";

export function SettingsDialog() {
  const t = useT();
  const studio = useStudio();
  const settings = useSettings();
  const { language, theme } = usePreferences();
  return (
    <Dialog.Root open={settings.isOpen} onOpenChange={settings.close}>
      <Modal title={t.settings.title} className="w-3xl">
        {studio && (
          <div className="grid grid-cols-2 divide-x border-b">
            <ConnectionForm studio={studio} kind="chat" />
            <ConnectionForm studio={studio} kind="images" />
          </div>
        )}
        <div className="grid grid-cols-2 gap-10 p-5">
          <Segments
            label={t.settings.language}
            value={language}
            options={optionsOf({ zh: "中文", en: "English" })}
            onChange={(language) => usePreferences.setState({ language })}
          />
          <Segments
            label={t.settings.theme}
            value={theme}
            options={optionsOf(t.settings.themes)}
            onChange={(theme) => usePreferences.setState({ theme })}
          />
        </div>
      </Modal>
    </Dialog.Root>
  );
}

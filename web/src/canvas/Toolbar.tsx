import {
  AudioLines,
  Clapperboard,
  Image,
  Keyboard,
  LayoutTemplate,
  type LucideIcon,
  Map as MapIcon,
  Maximize,
  Minus,
  Plus,
  Redo2,
  Search,
  Tag,
  Type,
  Undo2,
  Upload,
  UserRound,
} from "lucide-react";
import { useView } from "../board/context";
import { useT } from "../i18n";
import { Button, IconButton } from "../ui/Button";
import { useRemembered } from "../ui/storage";
import { SHOWS_MAP } from "./camera";
import type { Commands, Name } from "./commands";
import { Minimap } from "./Minimap";

type Props = { commands: Commands };

const ADDERS = [
  ["addText", Type],
  ["addImage", Image],
  ["addVideo", Clapperboard],
  ["addAudio", AudioLines],
  ["addPoster", LayoutTemplate],
] as const;
const MORE_ADDERS = [
  ["addFact", Tag],
  ["addSubject", UserRound],
  ["upload", Upload],
] as const;

function Tool({ commands, name, icon }: Props & { name: Name; icon: LucideIcon }) {
  const t = useT();
  return <IconButton icon={icon} label={t.canvas.commands[name]} onClick={() => commands[name].run()} />;
}

export function Toolbar({ commands }: Props) {
  const { canvas: t } = useT();
  return (
    <div
      role="toolbar"
      aria-label={t.tools}
      className="panel pointer-events-auto flex items-center p-1 @max-[62rem]:self-end"
    >
      {ADDERS.map(([name, Icon]) => (
        <Button key={name} tone="quiet" className="@max-xl:px-2" title={t[name]} onClick={() => commands[name].run()}>
          <Icon /> <span className="@max-[51rem]:sr-only">{t[name]}</span>
        </Button>
      ))}
      {MORE_ADDERS.map(([name, icon]) => (
        <IconButton
          key={name}
          icon={icon}
          label={t[name]}
          className="@max-xl:w-8"
          onClick={() => commands[name].run()}
        />
      ))}
      <span className="mx-1 h-5 border-l" />
      <Tool commands={commands} name="undo" icon={Undo2} />
      <Tool commands={commands} name="redo" icon={Redo2} />
    </div>
  );
}

export function ViewControls({ commands, isEmpty }: Props & { isEmpty: boolean }) {
  const { canvas: t } = useT();
  const [showsMap, setShowsMap] = useRemembered<boolean>(SHOWS_MAP, true);
  return (
    <>
      <div className="absolute bottom-4 left-4 flex flex-col items-start gap-2 @max-xl:hidden">
        {showsMap && !isEmpty && <Minimap />}
        <div className="panel flex items-center p-1">
          <Tool commands={commands} name="zoomOut" icon={Minus} />
          <button
            type="button"
            title={t.commands.actualSize}
            className="caption h-8 w-10 rounded-lg tabular-nums hover:bg-wash hover:text-ink"
            onClick={() => commands.actualSize.run()}
          >
            <Percent />
          </button>
          <Tool commands={commands} name="zoomIn" icon={Plus} />
          <Tool commands={commands} name="fit" icon={Maximize} />
          <IconButton icon={MapIcon} label={t.minimap} aria-pressed={showsMap} onClick={() => setShowsMap(!showsMap)} />
        </div>
      </div>
      <div className="panel absolute right-4 bottom-4 flex p-1 @max-[62rem]:top-4 @max-[62rem]:bottom-auto">
        <Tool commands={commands} name="search" icon={Search} />
        <Tool commands={commands} name="shortcuts" icon={Keyboard} />
      </div>
    </>
  );
}

const Percent = () => `${useView(({ zoom }) => Math.round(zoom * 100))}%`;

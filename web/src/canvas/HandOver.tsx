import { FileArchive, FolderDown, MousePointer2, PackageOpen } from "lucide-react";
import { exportCanvas, handOver } from "../api/files";
import { useBoard, useBoardState } from "../board/context";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Menu } from "../ui/Menu";

export function HandOver() {
  const { handOver: t, language } = useT();
  const { canvasId, outbox, store } = useBoard();
  const hasSelection = useBoardState(({ selection, nodes }) => [...selection].some((id) => id in nodes));
  const selected = () => [...store.getState().selection].filter((id) => id in store.getState().nodes);
  const onceSaved = (act: () => void) => () => outbox.flush().then(act);
  const items = [
    { icon: FolderDown, label: t.all, act: onceSaved(() => handOver(canvasId, language)) },
    hasSelection && {
      icon: MousePointer2,
      label: t.selection,
      act: onceSaved(() => handOver(canvasId, language, selected())),
    },
    { icon: FileArchive, label: t.export, act: onceSaved(() => exportCanvas(canvasId)) },
  ];
  return (
    <Menu items={items.flatMap((item) => item || [])}>
      <Button tone="quiet">
        <PackageOpen /> <span className="@max-3xl:sr-only">{t.title}</span>
      </Button>
    </Menu>
  );
}

import { Trash2 } from "lucide-react";
import { restoreCanvas } from "../api/boards";
import { useBoardState } from "../board/context";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { toastError } from "../ui/Toasts";

export function Trashed() {
  const { home: t } = useT();
  const { id, trashed } = useBoardState((state) => state.canvas);
  if (!trashed) return null;
  return (
    <p role="status" className="flex items-center justify-center gap-2.5 border-b bg-caution/12 p-2">
      <Trash2 className="text-caution" /> {t.inTrash}
      <Button size="small" onClick={() => restoreCanvas(id).catch(toastError)}>
        {t.restore}
      </Button>
    </p>
  );
}

import { Settings } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { saveCanvas } from "../api/queries";
import { useBoardState } from "../board/context";
import type { BoardState } from "../board/store";
import { useT } from "../i18n";
import { JobsPanel } from "../jobs/JobsPanel";
import { Statement } from "../money/Statement";
import { useSettings } from "../settings/address";
import { IconButton } from "../ui/Button";
import { Badge, Spinner } from "../ui/feedback";
import { NameInput } from "../ui/NameInput";
import { toastError } from "../ui/Toasts";
import { HandOver } from "./HandOver";

function saveState({ batches, sendingFails }: BoardState) {
  if (sendingFails || batches.some((batch) => batch.refusal)) return "unsaved";
  return batches.some((batch) => batch.savedAs === undefined) ? "saving" : "saved";
}

export function Header() {
  const t = useT();
  const settings = useSettings();
  const saving = useBoardState(saveState);
  const disconnected = useBoardState((state) => state.disconnected);
  return (
    <div className="@container flex h-12 shrink-0 items-center gap-2 md:gap-3 border-b bg-surface pr-2 pl-3.5 whitespace-nowrap">
      <Link href="/" aria-label={t.home.allCanvases} title={t.home.allCanvases} className="shrink-0 rounded-md">
        <img src="/favicon.svg" alt="" className="size-6" />
      </Link>
      <CanvasName />
      <span
        role="status"
        className={saving === "unsaved" ? "text-xs font-medium text-danger" : "caption max-md:sr-only"}
      >
        {t.saving[saving]}
      </span>
      <span role="status" className="mr-auto flex">
        {disconnected && (
          <Badge tone="caution">
            <Spinner /> <span className="max-md:sr-only">{t.saving.disconnected}</span>
          </Badge>
        )}
      </span>
      <div className="flex max-md:-ml-2 max-md:*:px-2">
        <Statement />
        <JobsPanel />
        <HandOver />
        <IconButton icon={Settings} label={t.settings.title} onClick={() => settings.open()} />
      </div>
    </div>
  );
}

function CanvasName() {
  const t = useT();
  const { id, name } = useBoardState((state) => state.canvas);
  const waits = useBoardState(
    ({ conversations, run }) =>
      run?.approved === false || Object.values(conversations).some((each) => each.open_card_id),
  );
  const [renaming, setRenaming] = useState(false);
  function rename(newName: string) {
    setRenaming(false);
    if (newName !== name) saveCanvas(id, newName).catch(toastError);
  }
  return (
    <h1 className="-mx-1.5 flex min-w-0 text-base font-medium">
      <title>{`${waits ? `● ${t.chat.waiting} · ` : ""}${name || t.home.untitled} · Greenlight`}</title>
      {renaming ? (
        <NameInput label={t.canvas.name} initial={name} className="w-72 min-w-0 px-1.5 py-0.5" onDone={rename} />
      ) : (
        <button
          type="button"
          title={t.node.rename}
          className="truncate rounded px-1.5 py-0.5 hover:bg-wash"
          onClick={() => setRenaming(true)}
        >
          {name || t.home.untitled}
        </button>
      )}
    </h1>
  );
}

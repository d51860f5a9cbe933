import { Copy, Ellipsis, Frame, Pencil, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link } from "wouter";
import { previewUrl } from "../api/assets";
import { restoreCanvas, trashCanvas } from "../api/boards";
import { api, at, newId, ok } from "../api/client";
import { refetch, saveCanvas } from "../api/queries";
import { LIMITS } from "../api/rules";
import type { CanvasTile } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Menu } from "../ui/Menu";
import { NameInput } from "../ui/NameInput";
import { toast, toastError } from "../ui/Toasts";
import { ago } from "./ago";

const change = (request: Promise<unknown>) => request.then(() => refetch("canvases"), toastError);

export function Tile({ canvas }: { canvas: CanvasTile }) {
  const t = useT();
  const [renaming, setRenaming] = useState(false);
  const { id, changed_at } = canvas;
  const name = canvas.name || t.home.untitled;
  const restore = () => change(restoreCanvas(id));
  function rename(newName: string) {
    setRenaming(false);
    if (newName !== canvas.name) void change(saveCanvas(id, newName));
  }
  function duplicate() {
    const body = { id: newId(), name: [...t.home.copyOf(name)].slice(0, LIMITS.line).join("") };
    void change(ok(api.POST("/api/canvases/{canvas_id}/duplicate", { ...at({ canvas_id: id }), body })));
  }
  const trash = () => change(trashCanvas(id).then(() => toast(t.home.moved(name), { label: t.undo, act: restore })));
  const items = [
    { icon: Pencil, label: t.home.rename, act: () => setRenaming(true) },
    { icon: Copy, label: t.home.duplicate, act: duplicate },
    { icon: Trash2, label: t.home.moveToTrash, act: trash },
  ];
  return (
    <li aria-label={name} className="group relative">
      <Cover assetIds={canvas.cover_asset_ids} />
      <div className="mt-2.5 flex items-center gap-1 pl-0.5">
        <div className="flex min-w-0 flex-1 flex-col">
          {renaming ? (
            <NameInput label={t.canvas.name} initial={canvas.name} className="text-base font-medium" onDone={rename} />
          ) : (
            <Link
              href={`/canvas/${id}`}
              className="truncate rounded-xs text-base font-medium after:absolute after:inset-0"
            >
              {name}
            </Link>
          )}
          <time dateTime={changed_at} className="caption truncate">
            {t.home.changed(ago(changed_at, t))}
          </time>
        </div>
        {canvas.trashed ? (
          <Button className="relative" onClick={restore}>
            {t.home.restore}
          </Button>
        ) : (
          <Menu items={items}>
            <Button tone="quiet" size="icon" aria-label={t.home.more(name)} className="relative">
              <Ellipsis />
            </Button>
          </Menu>
        )}
      </div>
    </li>
  );
}

const FAN = [
  "z-2",
  "z-1 translate-x-[28%] rotate-5 scale-85 group-hover:translate-x-[34%]",
  "-translate-x-[28%] -rotate-5 scale-85 group-hover:-translate-x-[34%]",
];

/** The newest pictures as a small pile, uncropped, since a poster loses its words to a crop. */
function Cover({ assetIds }: { assetIds: string[] }) {
  return (
    <div className="relative isolate aspect-3/2 overflow-hidden rounded-xl bg-raised ring ring-line transition-shadow group-hover:ring-rule">
      {assetIds.length === 0 && <Frame className="absolute inset-0 m-auto size-6 text-rule" />}
      {[...new Set(assetIds)].map((id, place) => (
        <img
          key={id}
          src={previewUrl(id, place ? 256 : 512)}
          alt=""
          loading="lazy"
          className={`absolute inset-0 m-auto max-h-4/5 max-w-3/5 rounded-md shadow-float ring-2 ring-raised motion-safe:transition-transform ${FAN[place]}`}
        />
      ))}
    </div>
  );
}

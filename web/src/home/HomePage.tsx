import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { ArrowLeft, Plus, Search, Settings, Trash2 } from "lucide-react";
import { useState } from "react";
import { Link, useRoute } from "wouter";
import { api, ok } from "../api/client";
import { LIMITS } from "../api/rules";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { Button, buttonClass, IconButton } from "../ui/Button";
import { Notice, Pending } from "../ui/feedback";
import { EmptyTrash } from "./EmptyTrash";
import { FirstRun } from "./FirstRun";
import { Import } from "./Import";
import { useStart } from "./start";
import { Tile } from "./Tile";

const useCanvases = (trashed: boolean, search = "") =>
  useQuery({
    queryKey: ["canvases", trashed, search],
    queryFn: () => ok(api.GET("/api/canvases", { params: { query: { trashed, search } } })),
    placeholderData: keepPreviousData,
    gcTime: 0,
  });

export function HomePage() {
  const t = useT();
  const settings = useSettings();
  const [isTrash] = useRoute("/trash");
  const all = useCanvases(false);
  const hasTrash = Boolean(useCanvases(true).data?.length);
  return (
    <div className="flex min-h-dvh flex-col">
      <title>Greenlight</title>
      <header className="flex h-12 items-center pr-2 pl-3.5">
        <Link href="/" className="mr-auto flex items-center gap-2.5 rounded-md text-base font-semibold">
          <img src="/favicon.svg" alt="" className="size-6" /> Greenlight
        </Link>
        {!isTrash && <Import />}
        {hasTrash && !isTrash && (
          <Link href="/trash" className={buttonClass({ tone: "quiet" })}>
            <Trash2 /> {t.home.trash}
          </Link>
        )}
        <IconButton icon={Settings} label={t.settings.title} onClick={() => settings.open()} />
      </header>
      <main className="mx-auto flex w-full max-w-6xl flex-1 flex-col px-5 pb-12 md:px-10">
        {!all.data ? (
          <Pending query={all} />
        ) : all.data.length || isTrash ? (
          <Canvases key={String(isTrash)} isTrash={isTrash} />
        ) : (
          <FirstRun />
        )}
      </main>
    </div>
  );
}

function Canvases({ isTrash }: { isTrash: boolean }) {
  const { home: t } = useT();
  const start = useStart();
  const [search, setSearch] = useState("");
  const found = useCanvases(isTrash, search.trim());
  const trashed = useCanvases(true);
  return (
    <>
      <div className="mt-4 mb-7 flex flex-wrap items-center gap-2 md:mt-12">
        {isTrash && (
          <Link href="/" aria-label={t.allCanvases} className={buttonClass({ tone: "quiet", size: "icon" })}>
            <ArrowLeft />
          </Link>
        )}
        <h1 className="mr-auto text-2xl font-semibold tracking-tight">{isTrash ? t.trash : t.canvases}</h1>
        <div className="relative w-full max-md:order-last md:w-64">
          <Search className="pointer-events-none absolute inset-y-0 left-2.5 my-auto size-3.5 text-muted" />
          <input
            type="search"
            aria-label={t.search}
            placeholder={t.search}
            maxLength={LIMITS.line}
            className="control h-8 pl-8 max-md:h-10"
            value={search}
            onChange={(event) => setSearch(event.target.value)}
          />
        </div>
        {isTrash && <EmptyTrash count={trashed.data?.length ?? 0} />}
        {!isTrash && (
          <>
            <Button className="max-md:hidden" disabled={start.isPending} onClick={() => start.mutate("example")}>
              {t.tryExample}
            </Button>
            <Button tone="solid" disabled={start.isPending} onClick={() => start.mutate("blank")}>
              <Plus /> {t.newCanvas}
            </Button>
          </>
        )}
      </div>
      {!found.data ? (
        <Pending query={found} />
      ) : found.data.length ? (
        <ul className="grid grid-cols-2 gap-x-3 gap-y-6 md:grid-cols-[repeat(auto-fill,minmax(15rem,1fr))] md:gap-x-5">
          {found.data.map((canvas) => (
            <Tile key={canvas.id} canvas={canvas} />
          ))}
        </ul>
      ) : (
        <Notice {...(isTrash && !search ? t.emptyTrash : t.noMatch)} />
      )}
    </>
  );
}

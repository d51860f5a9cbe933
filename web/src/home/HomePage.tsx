import { useQuery } from "@tanstack/react-query";
import { Plus, Settings } from "lucide-react";
import { Link } from "wouter";
import { api, ok } from "../api/client";
import type { CanvasView } from "../api/schema";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { Button, IconButton } from "../ui/Button";
import { Pending } from "../ui/feedback";
import { FirstRun } from "./FirstRun";
import { useStart } from "./start";

export function HomePage() {
  const t = useT();
  const settings = useSettings();
  const canvases = useQuery({ queryKey: ["canvases"], queryFn: () => ok(api.GET("/api/canvases")), gcTime: 0 });
  return (
    <div className="flex min-h-dvh flex-col">
      <header className="flex h-12 items-center gap-2.5 px-3.5">
        <img src="/favicon.svg" alt="" className="size-6" />
        <span className="mr-auto text-base font-semibold">Greenlight</span>
        <IconButton icon={Settings} label={t.settings.title} onClick={() => settings.open()} />
      </header>
      <main className="mx-auto flex w-full max-w-6xl flex-1 flex-col px-10 pb-12">
        {!canvases.data ? (
          <Pending query={canvases} />
        ) : canvases.data.length ? (
          <Canvases canvases={canvases.data} />
        ) : (
          <FirstRun />
        )}
      </main>
    </div>
  );
}

function Canvases({ canvases }: { canvases: CanvasView[] }) {
  const { home: t, language } = useT();
  const start = useStart();
  return (
    <>
      <div className="mt-12 mb-6 flex items-center gap-2">
        <h1 className="mr-auto text-2xl font-semibold tracking-tight">{t.canvases}</h1>
        <Button disabled={start.isPending} onClick={() => start.mutate("example")}>
          {t.tryExample}
        </Button>
        <Button tone="solid" disabled={start.isPending} onClick={() => start.mutate("blank")}>
          <Plus /> {t.newCanvas}
        </Button>
      </div>
      <ul className="grid grid-cols-[repeat(auto-fill,minmax(15rem,1fr))] gap-4">
        {canvases.map(({ id, name, created_at }) => (
          <li key={id}>
            <Link
              href={`/canvas/${id}`}
              className="flex h-32 flex-col justify-between rounded-xl border bg-raised p-4 transition hover:border-rule hover:shadow-float"
            >
              <span className="line-clamp-2 text-base font-medium">{name || t.untitled}</span>
              <time dateTime={created_at} className="caption">
                {new Date(created_at).toLocaleString(language, { dateStyle: "medium", timeStyle: "short" })}
              </time>
            </Link>
          </li>
        ))}
      </ul>
    </>
  );
}

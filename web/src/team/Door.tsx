import { Languages } from "lucide-react";
import type { ReactNode } from "react";
import { useT } from "../i18n";
import { usePreferences } from "../settings/preferences";
import { Button } from "../ui/Button";
import { forget } from "../ui/storage";

/** Starts the page afresh, so that nothing of whoever used this browser before is on show. */
export function enter(address = location.pathname + location.search) {
  forget("copied");
  location.replace(address);
}

/** The frame of the screens that come before signing in. */
export function Door({ title, hint, children }: { title: string; hint?: string; children: ReactNode }) {
  const other = useT().language === "zh" ? "en" : "zh";
  return (
    <main className="flex min-h-dvh flex-col items-center justify-center gap-4 p-4">
      <title>{`${title} · Greenlight`}</title>
      <div className="panel w-full max-w-sm space-y-4 p-6">
        <header>
          <img src="/favicon.svg" alt="Greenlight" className="mb-4 size-8" />
          <h1 className="text-lg font-semibold">{title}</h1>
          {hint && <p className="mt-1 text-muted">{hint}</p>}
        </header>
        {children}
      </div>
      <Button tone="quiet" lang={other} onClick={() => usePreferences.setState({ language: other })}>
        <Languages /> {other === "zh" ? "中文" : "English"}
      </Button>
    </main>
  );
}

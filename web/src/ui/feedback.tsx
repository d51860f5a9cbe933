import { LoaderCircle, TriangleAlert } from "lucide-react";
import type { ReactNode } from "react";
import { reasonOf } from "../api/client";
import { useT } from "../i18n";
import { Button } from "./Button";

export const Spinner = () => <LoaderCircle className="size-3.5 motion-safe:animate-spin" />;

const TONES = {
  plain: "bg-wash text-muted",
  caution: "bg-caution/12 text-caution",
  danger: "bg-danger/12 text-danger",
};

export function Badge({ tone = "plain", children }: { tone?: keyof typeof TONES; children: ReactNode }) {
  return (
    <span className={`inline-flex shrink-0 items-center gap-1 rounded-md px-1.5 py-0.5 text-xs ${TONES[tone]}`}>
      {children}
    </span>
  );
}

/** What the program has found wrong, by counting or measuring. */
export function Warnings({ label, warnings }: { label?: string; warnings: string[] }) {
  if (!warnings.length) return null;
  return (
    <div role="note" aria-label={label} className="flex gap-2 rounded-lg bg-caution/10 px-2.5 py-2 text-xs">
      <TriangleAlert className="mt-px size-3.5 text-caution" />
      <div className="min-w-0 space-y-1">
        {label && <p className="font-medium text-caution">{label}</p>}
        {[...new Set(warnings)].map((warning) => (
          <p key={warning}>{warning}</p>
        ))}
      </div>
    </div>
  );
}

export function ErrorText({ error }: { error: Error | null }) {
  const t = useT();
  return (
    error && (
      <p role="alert" className="text-danger">
        {t.say(reasonOf(error))}
      </p>
    )
  );
}

export function Notice({ title, text, children }: { title: string; text: string; children?: ReactNode }) {
  return (
    <div className="m-auto flex max-w-sm flex-col items-center gap-1.5 p-6 text-center">
      <h2 className="text-lg font-semibold">{title}</h2>
      <p className="mb-3 text-base text-balance break-keep text-muted">{text}</p>
      {children}
    </div>
  );
}

/** Stands in for a query's content until there is some. */
export function Pending({ query }: { query: { error: Error | null; refetch: () => unknown } }) {
  const t = useT();
  return query.error ? (
    <Notice title={t.home.failed} text={t.say(reasonOf(query.error))}>
      <Button onClick={() => query.refetch()}>{t.retry}</Button>
    </Notice>
  ) : (
    <p role="status" className="m-auto flex items-center gap-2 p-6 text-muted">
      <Spinner /> {t.loading}
    </p>
  );
}

export function Bar({ label, fraction, className = "" }: { label: string; fraction: number; className?: string }) {
  const percent = Math.round(fraction * 100);
  return (
    <div role="progressbar" aria-label={label} aria-valuenow={percent} className={`rounded bg-line ${className}`}>
      <div className="h-1 rounded bg-ink transition-[width]" style={{ width: `${percent}%` }} />
    </div>
  );
}

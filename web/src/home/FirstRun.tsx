import { ArrowRight } from "lucide-react";
import { useStudio } from "../api/queries";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { Button } from "../ui/Button";
import { Spinner } from "../ui/feedback";
import { example, useStart } from "./start";

export function FirstRun() {
  const { home: t, connectModel, language } = useT();
  const settings = useSettings();
  const isMember = useStudio()?.account.is_admin === false;
  const start = useStart();
  return (
    <div className="my-auto pt-6">
      <div className="grid items-center gap-16 md:grid-cols-[1.15fr_1fr]">
        <div>
          <h1 className="text-4xl md:text-5xl leading-[1.12] font-semibold tracking-tight whitespace-pre-line">
            {t.headline}
          </h1>
          <p className="mt-5 max-w-lg text-lg text-muted">{t.pitch}</p>
          <div className="mt-8 flex flex-wrap gap-3">
            <Button tone="solid" size="large" disabled={start.isPending} onClick={() => start.mutate("example")}>
              {t.tryExample} {start.isPending ? <Spinner /> : <ArrowRight />}
            </Button>
            {!isMember && (
              <Button size="large" onClick={() => settings.open()}>
                {connectModel}
              </Button>
            )}
          </div>
          <p className="mt-4 text-muted">
            {t.noKey}{" "}
            <button
              type="button"
              className="text-ink underline underline-offset-2"
              disabled={start.isPending}
              onClick={() => start.mutate("blank")}
            >
              {t.blank}
            </button>
          </p>
        </div>
        <figure className="relative pb-24 pl-14">
          <img src={example.photo} alt={t.photo} className="aspect-5/4 w-full rounded-2xl object-cover shadow-float" />
          <figcaption className="panel absolute bottom-0 left-0 px-4 py-3 whitespace-pre-line first-line:font-semibold">
            {example.briefs[language]}
          </figcaption>
        </figure>
      </div>
      <ol className="mt-14 grid gap-10 md:grid-cols-3">
        {t.steps.map(({ title, text }) => (
          <li key={title} className="border-t pt-4 text-base">
            <h2 className="font-semibold">{title}</h2>
            <p className="mt-1 text-muted">{text}</p>
          </li>
        ))}
      </ol>
    </div>
  );
}

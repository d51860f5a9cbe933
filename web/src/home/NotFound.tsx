import { Link } from "wouter";
import { useT } from "../i18n";
import { buttonClass } from "../ui/Button";
import { Notice } from "../ui/feedback";

export function NotFound() {
  const { home: t } = useT();
  return (
    <main className="flex h-dvh">
      <Notice title={t.notFound} text={t.notFoundHint}>
        <Link href="/" className={buttonClass({ tone: "solid" })}>
          {t.allCanvases}
        </Link>
      </Notice>
    </main>
  );
}

import { Component, type ReactNode } from "react";
import { getT } from "../i18n";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";

/** Without it, an error in rendering leaves a blank page. */
export class CrashGuard extends Component<{ children: ReactNode }> {
  state = { crashed: false };

  static getDerivedStateFromError = () => ({ crashed: true });

  render() {
    if (!this.state.crashed) return this.props.children;
    const { home: t } = getT();
    return (
      <main className="flex h-dvh">
        <Notice title={t.crashed} text={t.crashedHint}>
          <Button tone="solid" onClick={() => location.reload()}>
            {t.reload}
          </Button>
        </Notice>
      </main>
    );
  }
}

import { Tooltip } from "radix-ui";
import { lazy, Suspense } from "react";
import { Route, Switch } from "wouter";
import { useAccess } from "./api/client";
import { CanvasPage } from "./canvas/CanvasPage";
import { NotFound } from "./home/NotFound";
import { SignIn } from "./home/SignIn";
import { useSettings } from "./settings/address";
import { Toasts } from "./ui/Toasts";

const HomePage = lazy(async () => ({ default: (await import("./home/HomePage")).HomePage }));
const SettingsDialog = lazy(async () => ({ default: (await import("./settings/SettingsDialog")).SettingsDialog }));

export function App() {
  const settings = useSettings();
  if (useAccess((access) => access.refused)) return <SignIn />;
  return (
    <Tooltip.Provider delayDuration={400}>
      <Switch>
        <Route path={/^\/(trash)?$/}>
          <Suspense>
            <HomePage />
          </Suspense>
        </Route>
        <Route path={/^\/canvas\/(?<canvasId>[\w-]+)(?:\/chat\/(?<conversationId>[\w-]{8,64}))?\/?$/}>
          {({ canvasId = "", conversationId }) => (
            <CanvasPage key={canvasId} canvasId={canvasId} conversationId={conversationId} />
          )}
        </Route>
        <Route component={NotFound} />
      </Switch>
      <Suspense>{settings.isOpen && <SettingsDialog />}</Suspense>
      <Toasts />
    </Tooltip.Provider>
  );
}

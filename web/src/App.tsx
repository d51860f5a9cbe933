import { Tooltip } from "radix-ui";
import { Route, Switch } from "wouter";
import { useAccess } from "./api/client";
import { CanvasPage } from "./canvas/CanvasPage";
import { HomePage } from "./home/HomePage";
import { NotFound } from "./home/NotFound";
import { SignIn } from "./home/SignIn";
import { SettingsDialog } from "./settings/SettingsDialog";
import { Toasts } from "./ui/Toasts";

export function App() {
  if (useAccess((access) => access.refused)) return <SignIn />;
  return (
    <Tooltip.Provider delayDuration={400}>
      <Switch>
        <Route path="/" component={HomePage} />
        <Route path={/^\/canvas\/(?<canvasId>[\w-]+)(?:\/chat\/(?<conversationId>[\w-]{8,64}))?\/?$/}>
          {({ canvasId = "", conversationId }) => (
            <CanvasPage key={canvasId} canvasId={canvasId} conversationId={conversationId} />
          )}
        </Route>
        <Route component={NotFound} />
      </Switch>
      <SettingsDialog />
      <Toasts />
    </Tooltip.Provider>
  );
}

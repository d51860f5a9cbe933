import { Tooltip } from "radix-ui";
import { Route, Switch, useRoute } from "wouter";
import { useAccess } from "./api/client";
import { useStudio } from "./api/queries";
import { CanvasPage } from "./canvas/CanvasPage";
import { NotFound } from "./home/NotFound";
import { useSettings } from "./settings/address";
import { useCode } from "./ui/code";
import { Toasts } from "./ui/Toasts";

function Home() {
  const code = useCode("home", () => import("./home/HomePage"));
  return code && <code.HomePage />;
}

function SignIn() {
  const code = useCode("sign in", () => import("./home/SignIn"));
  return code && <code.SignIn />;
}

function Join() {
  const code = useCode("join", () => import("./team/Join"));
  return code && <code.Join />;
}

function Settings() {
  // Fetched ahead, so that it still opens when the connection is lost.
  const isWanted = [useSettings().isOpen, useStudio()].some(Boolean);
  const code = useCode("settings", () => import("./settings/SettingsDialog"), isWanted);
  return code && <code.SettingsDialog />;
}

export function App() {
  const [isInvited] = useRoute("/invite");
  const isRefused = useAccess((access) => access.refused);
  if (isInvited) return <Join />;
  if (isRefused) return <SignIn />;
  return (
    <Tooltip.Provider delayDuration={400}>
      <Switch>
        <Route path={/^\/(trash)?$/} component={Home} />
        <Route path={/^\/canvas\/(?<canvasId>[\w-]+)(?:\/chat\/(?<conversationId>[\w-]{8,64}))?\/?$/}>
          {({ canvasId = "", conversationId }) => (
            <CanvasPage key={canvasId} canvasId={canvasId} conversationId={conversationId} />
          )}
        </Route>
        <Route component={NotFound} />
      </Switch>
      <Settings />
      <Toasts />
    </Tooltip.Provider>
  );
}

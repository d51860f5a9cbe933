import { navigate } from "wouter/use-browser-location";
import { api, at, ok } from "../api/client";
import { LIMITS } from "../api/rules";
import type { LoginView } from "../api/schema";
import { ago } from "../home/ago";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Badge, ErrorText, Pending } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { Fields, Part, textIn } from "../ui/forms";
import { Line, ShownOnce } from "./parts";
import { useChange, useLogins } from "./queries";

export function Logins() {
  const { team: t } = useT();
  const query = useLogins();
  const add = useChange((label: string) => ok(api.POST("/api/account/tokens", { body: { label } })));
  if (!query.data) return <Pending query={query} />;
  const list = (kind: LoginView["kind"]) => (
    <ul className="divide-y empty:hidden">
      {query.data.map((login) => login.kind === kind && <Login key={login.id} login={login} onEnd={add.reset} />)}
    </ul>
  );
  return (
    <>
      <Part title={t.browsers}>{list("browser")}</Part>
      <Part title={t.tokens} hint={t.tokensHint}>
        <Fields
          send={(data, form) => add.mutate(textIn(data, "label"), { onSuccess: () => form.reset() })}
          className="flex items-end gap-2"
        >
          <TextField label={t.tokenLabel} name="label" required maxLength={LIMITS.name} className="flex-1" />
          <Button type="submit" disabled={add.isPending}>
            {t.makeToken}
          </Button>
        </Fields>
        <ErrorText error={add.error} />
        {add.data && <ShownOnce label={t.newToken} secret={add.data.secret} hint={t.tokenOnce} />}
        {list("token")}
      </Part>
    </>
  );
}

function Login({ login, onEnd }: { login: LoginView; onEnd: () => void }) {
  const t = useT();
  const end = useChange(async () => {
    await ok(api.DELETE("/api/account/logins/{login_id}", at({ login_id: login.id })));
    // The next request is refused, which brings up the sign-in screen.
    if (login.is_current) navigate("/");
    else onEnd();
  });
  const used = login.used_at ? t.team.used(ago(login.used_at, t)) : t.team.unused;
  return (
    <li>
      <Line
        name={
          <>
            {login.label || t.team.aBrowser} {login.is_current && <Badge>{t.team.thisBrowser}</Badge>}
          </>
        }
        detail={`${t.team.since(t.time(login.created_at))} · ${used}`}
      >
        <Button disabled={end.isPending} onClick={end.mutate}>
          {login.kind === "token" ? t.team.revoke : t.team.signOut}
        </Button>
      </Line>
      <ErrorText error={end.error} />
    </li>
  );
}

import { useMutation, useQuery } from "@tanstack/react-query";
import { api, ok } from "../api/client";
import { useT } from "../i18n";
import { Door, enter } from "../team/Door";
import { NameField, PasswordField } from "../team/parts";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { ErrorText } from "../ui/feedback";
import { Fields, textIn } from "../ui/forms";

export function SignIn() {
  const { home: t, team } = useT();
  const options = useQuery({ queryKey: ["login options"], queryFn: () => ok(api.GET("/login/options")) });
  if (options.isPending) return null;
  return options.data?.passwords ? (
    <Door title={team.signIn}>
      <ByPassword />
      <Fold label={team.noPassword}>
        <p className="text-muted">{team.noPasswordHint}</p>
        <ByToken label={team.useToken} />
      </Fold>
    </Door>
  ) : (
    <Door title={t.signIn} hint={t.signInHint}>
      <ByToken label={t.enter} />
    </Door>
  );
}

function ByPassword() {
  const { home: t } = useT();
  const attempt = useMutation({
    mutationFn: (data: FormData) =>
      ok(api.POST("/login", { body: { name: textIn(data, "name"), password: textIn(data, "password") } })),
    onSuccess: () => enter(),
  });
  return (
    <Fields send={(data) => attempt.mutate(data)} className="space-y-3">
      <NameField autoFocus />
      <PasswordField />
      <ErrorText error={attempt.error} />
      <Button type="submit" tone="solid" className="mt-1 w-full" disabled={attempt.isPending}>
        {t.enter}
      </Button>
    </Fields>
  );
}

/** The server answers a wrong token like a right one, less the cookie. The next request tells them apart. */
async function tradeToken(token: string) {
  await fetch(`/login?${new URLSearchParams({ token })}`);
  return (await fetch("/api/studio")).ok;
}

function ByToken({ label }: { label: string }) {
  const { home: t } = useT();
  const attempt = useMutation({ mutationFn: tradeToken, onSuccess: (isIn) => isIn && enter() });
  return (
    <Fields send={(data) => attempt.mutate(textIn(data, "token"))} className="space-y-3">
      <div className="flex items-end gap-2">
        <PasswordField label={t.token} name="token" autoComplete="off" className="flex-1" />
        <Button type="submit">{label}</Button>
      </div>
      <ErrorText error={attempt.error} />
      {attempt.data === false && (
        <p role="alert" className="text-danger">
          {t.wrongToken}
        </p>
      )}
    </Fields>
  );
}

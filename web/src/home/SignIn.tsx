import { useMutation } from "@tanstack/react-query";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { ErrorText, Notice } from "../ui/feedback";
import { TextField } from "../ui/fields";

/** The server answers a wrong token like a right one, less the cookie. The next request tells them apart. */
async function signIn(token: string) {
  await fetch(`/login?${new URLSearchParams({ token })}`);
  return (await fetch("/api/studio")).ok;
}

export function SignIn() {
  const { home: t } = useT();
  const attempt = useMutation({ mutationFn: signIn, onSuccess: (isIn) => isIn && location.reload() });
  return (
    <main className="flex h-dvh">
      <Notice title={t.signIn} text={t.signInHint}>
        <form
          onSubmit={(event) => {
            event.preventDefault();
            attempt.mutate(String(new FormData(event.currentTarget).get("token")));
          }}
          className="flex w-full items-center gap-2"
        >
          <TextField
            label={t.token}
            placeholder={t.token}
            hideLabel
            name="token"
            type="password"
            required
            className="flex-1"
          />
          <Button type="submit" tone="solid">
            {t.enter}
          </Button>
        </form>
        <ErrorText error={attempt.error} />
        {attempt.data === false && (
          <p role="alert" className="text-danger">
            {t.wrongToken}
          </p>
        )}
      </Notice>
    </main>
  );
}

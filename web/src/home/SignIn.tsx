import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Notice } from "../ui/feedback";
import { TextField } from "../ui/fields";

export function SignIn() {
  const { home: t } = useT();
  return (
    <main className="flex h-dvh">
      <Notice title={t.signIn} text={t.signInHint}>
        <form action="/login" className="flex w-full items-center gap-2">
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
      </Notice>
    </main>
  );
}

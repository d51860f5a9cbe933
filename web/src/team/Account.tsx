import { useMutation } from "@tanstack/react-query";
import { UserPlus } from "lucide-react";
import { api, ok } from "../api/client";
import { refetch } from "../api/queries";
import type { AccountView } from "../api/schema";
import { useT } from "../i18n";
import { useSettings } from "../settings/address";
import { Button } from "../ui/Button";
import { Fields, Part, Save, textIn } from "../ui/forms";
import { Logins } from "./Logins";
import { NameField, NewPasswordField, PasswordField } from "./parts";

export function Account({ account }: { account: AccountView }) {
  const { team: t } = useT();
  const settings = useSettings();
  return (
    <>
      <Credentials account={account} />
      <Logins />
      {account.is_alone && (
        <Part title={t.together} hint={t.togetherHint}>
          <Button onClick={() => settings.open("team")}>
            <UserPlus /> {t.invitePeople}
          </Button>
        </Part>
      )}
    </>
  );
}

function Credentials({ account: { name, has_password } }: { account: AccountView }) {
  const { team: t } = useT();
  const save = useMutation({
    mutationFn: (data: FormData) =>
      ok(
        api.PUT("/api/account", {
          body: {
            name: textIn(data, "name"),
            password: textIn(data, "password") || null,
            current_password: textIn(data, "current"),
          },
        }),
      ),
    onSuccess: () => refetch("studio", "team"),
  });
  function clearPasswords(form: HTMLFormElement) {
    for (const field of form.querySelectorAll<HTMLInputElement>("[type=password]")) field.value = "";
  }
  return (
    <Part title={t.credentials} hint={has_password ? t.changeHint : t.optionalHint}>
      <Fields
        send={(data, form) => save.mutate(data, { onSuccess: () => clearPasswords(form) })}
        onChange={() => save.reset()}
        className="space-y-3"
      >
        <div className="grid gap-3 md:auto-cols-fr md:grid-flow-col">
          <NameField defaultValue={name ?? ""} />
          {has_password && <PasswordField label={t.currentPassword} name="current" />}
          <NewPasswordField label={has_password ? t.newPassword : t.password} required={false} />
        </div>
        <Save saving={save} />
      </Fields>
    </Part>
  );
}

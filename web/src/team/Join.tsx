import { useMutation, useQuery } from "@tanstack/react-query";
import { useLocationProperty } from "wouter/use-browser-location";
import { api, ok, reasonOf } from "../api/client";
import { useT } from "../i18n";
import { Button, buttonClass } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { Fields, textIn } from "../ui/forms";
import { Door, enter } from "./Door";
import { NameField, NewPasswordField } from "./parts";

export function Join() {
  const { team: t, home, say } = useT();
  // Behind the #, where no proxy logs it.
  const invitation = useLocationProperty(() => location.hash.slice(1));
  const check = useQuery({
    queryKey: ["invitation", invitation],
    queryFn: () => ok(api.POST("/join/check", { body: { invitation } })).then(() => true),
  });
  const join = useMutation({
    mutationFn: (data: FormData) =>
      ok(api.POST("/join", { body: { invitation, name: textIn(data, "name"), password: textIn(data, "password") } })),
    onSuccess: () => enter("/"),
  });
  if (check.isPending) return null;
  return check.error ? (
    <Door title={t.cannotJoin} hint={say(reasonOf(check.error))}>
      <a href="/" className={`${buttonClass()} w-full`}>
        {home.enter}
      </a>
    </Door>
  ) : (
    <Door title={t.joinTitle} hint={t.joinHint}>
      <Fields send={(data) => join.mutate(data)} className="space-y-3">
        <NameField autoFocus />
        <NewPasswordField />
        <ErrorText error={join.error} />
        <Button type="submit" tone="solid" className="mt-1 w-full" disabled={join.isPending || join.isSuccess}>
          {t.join}
        </Button>
      </Fields>
    </Door>
  );
}

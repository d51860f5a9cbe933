import { Check, Copy } from "lucide-react";
import { type ComponentProps, type ReactNode, useRef, useState } from "react";
import { LIMITS } from "../api/rules";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { TextField } from "../ui/fields";

export const Line = ({ name, detail, children }: { name: ReactNode; detail: ReactNode; children?: ReactNode }) => (
  <div className="flex flex-wrap items-center gap-x-3 gap-y-2 py-2.5">
    <div className="min-w-0 flex-1 basis-44">
      <p className="flex flex-wrap items-center gap-x-2 font-medium">{name}</p>
      <p className="caption whitespace-pre-line tabular-nums">{detail}</p>
    </div>
    {children}
  </div>
);

type FieldProps = Partial<ComponentProps<typeof TextField>>;

export function NameField(field: FieldProps) {
  const label = useT().team.name;
  return (
    <TextField
      label={label}
      name="name"
      autoComplete="username"
      autoCapitalize="none"
      maxLength={LIMITS.name}
      required
      {...field}
    />
  );
}

export function PasswordField(field: FieldProps) {
  const label = useT().team.password;
  return (
    <TextField label={label} name="password" type="password" autoComplete="current-password" required {...field} />
  );
}

export function NewPasswordField(field: FieldProps) {
  const { team: t } = useT();
  return (
    <PasswordField
      autoComplete="new-password"
      minLength={LIMITS.shortestPassword}
      placeholder={t.passwordRule}
      {...field}
    />
  );
}

/** A secret that the server does not keep. */
export function ShownOnce({ label, secret, hint }: { label: string; secret: string; hint: string }) {
  const { team: t } = useT();
  const field = useRef<HTMLInputElement>(null);
  const [copied, setCopied] = useState<string>();
  function copy() {
    field.current?.select();
    // `navigator.clipboard` is missing over plain HTTP on a LAN.
    if (document.execCommand("copy")) setCopied(secret);
  }
  return (
    <div role="status" className="space-y-2 rounded-lg bg-wash p-3">
      <div className="flex items-end gap-2">
        <TextField ref={field} label={label} value={secret} readOnly className="flex-1" />
        <Button tone="solid" onClick={copy}>
          {copied === secret ? <Check /> : <Copy />} {copied === secret ? t.copied : t.copy}
        </Button>
      </div>
      <p className="caption">{hint}</p>
    </div>
  );
}

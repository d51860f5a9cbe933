import type { ReactNode } from "react";
import { api, at, ok } from "../api/client";
import { LIMITS } from "../api/limits";
import type { ConnectionForm as Body, ConnectionView } from "../api/schema";
import { useT } from "../i18n";
import { TextField } from "../ui/fields";
import { Form } from "./Form";

type Props = {
  provider: string;
  title: string;
  hint: string;
  address: string;
  saved?: ConnectionView;
  /** Reads the children's fields. */
  read: (data: FormData) => Omit<Body, "base_url" | "key">;
  children: ReactNode;
};

/** What every connection has: an address, and a key that goes in and never comes back. */
export function ConnectionForm({ provider, title, hint, address, saved, read, children }: Props) {
  const { settings: t } = useT();
  const isStored = saved && !saved.from_environment;
  const path = at({ provider });
  function save(data: FormData) {
    const body = { base_url: String(data.get("address")), key: String(data.get("key")) || null, ...read(data) };
    return ok(api.PUT("/api/connections/{provider}", { ...path, body }));
  }
  return (
    <Form
      title={title}
      hint={saved?.from_environment ? t.fromEnvironment : hint}
      badge={saved && t.connected}
      save={save}
      disconnect={isStored ? () => ok(api.DELETE("/api/connections/{provider}", path)) : undefined}
    >
      {/* The server tidies the address, and the field shows the one that it keeps. */}
      <TextField
        key={saved?.base_url}
        label={t.address}
        name="address"
        inputMode="url"
        required
        maxLength={LIMITS.sentence}
        defaultValue={saved?.base_url ?? address}
      />
      <TextField
        label={t.key}
        name="key"
        type="password"
        maxLength={LIMITS.secret}
        placeholder={isStored && saved.has_key ? t.keySaved : ""}
      />
      {children}
    </Form>
  );
}

import type { UseMutationResult } from "@tanstack/react-query";
import { Check } from "lucide-react";
import { LIMITS } from "../api/rules";
import type { Credentials, Probed, ServiceView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { Fold } from "../ui/Fold";
import { ErrorText, Spinner } from "../ui/feedback";
import { TextField } from "../ui/fields";
import { onEnter } from "../ui/keys";
import { hostOf } from "./catalogue";

type Props = {
  service: ServiceView;
  credentials: Credentials;
  hasKey: boolean;
  test: UseMutationResult<Probed, Error, void>;
  onChange: (changes: Partial<Credentials>) => void;
};

/** The address, a key that goes in and never comes back, and the test of the two. */
export function Access({ service: { addresses, keys_at }, credentials, hasKey, test, onChange }: Props) {
  const { services: t, labelled } = useT();
  const { base_url, key } = credentials;
  const keepsKey = hasKey && key === null;
  const testOnEnter = onEnter(test.mutate);
  const address = (
    <>
      <TextField
        label={t.address}
        hideLabel={Boolean(keys_at)}
        inputMode="url"
        autoFocus={!keys_at}
        required={!keys_at}
        maxLength={LIMITS.address}
        placeholder="https://example.com/v1"
        value={base_url}
        onChange={(event) => onChange({ base_url: event.target.value })}
        onKeyDown={testOnEnter}
      />
      {addresses.length > 1 && (
        <p className="caption flex flex-wrap gap-x-3 gap-y-1">
          {t.regions}
          {addresses.map((region) => (
            <button key={region} type="button" className="link" onClick={() => onChange({ base_url: region })}>
              {hostOf(region)}
            </button>
          ))}
        </p>
      )}
    </>
  );
  return (
    <div className="space-y-2.5">
      {!keys_at && address}
      <div className="flex items-end gap-2">
        <TextField
          label={t.key}
          className="flex-1"
          type="password"
          autoComplete="new-password"
          autoFocus={Boolean(keys_at)}
          required={Boolean(keys_at) && !hasKey}
          maxLength={LIMITS.secret}
          placeholder={keepsKey ? t.keySaved : keys_at ? t.pasteKey : t.keyOptional}
          value={key ?? ""}
          onChange={(event) => onChange({ key: event.target.value || null })}
          onKeyDown={testOnEnter}
        />
        <Button className="h-8.5" onClick={() => test.mutate()}>
          {test.isPending && <Spinner />} {t.test}
        </Button>
      </div>
      <p className="caption">
        {t.testIsFree}{" "}
        {keys_at && (
          <a href={keys_at} target="_blank" rel="noreferrer" className="link">
            {t.getKey(hostOf(keys_at))}
          </a>
        )}
        {!keys_at && keepsKey && (
          <button type="button" className="link" onClick={() => onChange({ key: "" })}>
            {t.forgetKey}
          </button>
        )}
      </p>
      <ErrorText error={test.error} />
      {test.data && (
        <p role="status" className="flex gap-1.5">
          <Check className="mt-0.5" /> {t.works(test.data.base_url)}
        </p>
      )}
      {keys_at && (
        <Fold
          label={labelled(addresses.length > 1 ? t.addressAndRegion : t.address, hostOf(base_url))}
          reveal={test.isError}
        >
          {address}
        </Fold>
      )}
    </div>
  );
}

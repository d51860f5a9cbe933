import { useMutation } from "@tanstack/react-query";
import { Plus, X } from "lucide-react";
import { useState } from "react";
import { api, ok } from "../../api/client";
import { LIMITS } from "../../api/rules";
import type { Layout, Style } from "../../api/schema";
import { useT } from "../../i18n";
import { IconButton } from "../../ui/Button";
import { Fold } from "../../ui/Fold";
import { ErrorText } from "../../ui/feedback";
import { optionsOf, Select, TextField } from "../../ui/fields";
import { onEnter } from "../../ui/keys";

const FIRST_COLOURS = ["#c8372d", "#f6efe4", "#1b1b1d"];

type Props = { layout: Layout; onPick: (layout: Layout) => void };

export function PosterStyle({ layout, onPick }: Props) {
  const { recipe, style: t } = useT();
  const restyle = (changes: Style) => onPick({ ...layout, style: { ...layout.style, ...changes } });
  return (
    <Fold label={t.title} reveal={Boolean(layout.style || layout.pixels)}>
      <div className="grid grid-cols-2 gap-2.5">
        {(["type", "placement", "emphasis"] as const).map((name) => (
          <Select<string>
            key={name}
            label={t[name]}
            value={layout.style?.[name] ?? ""}
            options={[["", recipe.automatic], ...optionsOf<string>(t.choices[name])]}
            onChange={(picked) => restyle({ [name]: picked || null })}
          />
        ))}
        <Pixels {...{ layout, onPick }} />
        <Colours colours={layout.style?.colours ?? []} onPick={(colours) => restyle({ colours })} />
      </div>
    </Fold>
  );
}

/** Saved only once the server has read it as a size: half a size is no layout. */
function Pixels({ layout, onPick }: Props) {
  const { style: t } = useT();
  const [draft, setDraft] = useState<string>();
  const typed = draft ?? layout.pixels?.replace("x", " × ") ?? "";
  const read = useMutation({
    mutationFn: (typed: string) => ok(api.GET("/api/poster-size", { params: { query: { typed } } })),
    onSuccess(pixels, sent) {
      setDraft((now) => (now === sent ? undefined : now));
      if (pixels !== (layout.pixels ?? null)) onPick({ ...layout, pixels });
    },
  });
  const done = () => draft !== undefined && read.mutate(draft);
  return (
    <>
      <TextField
        label={t.pixels}
        placeholder="800 × 800"
        aria-invalid={read.isError}
        maxLength={LIMITS.key}
        value={typed}
        onChange={(event) => setDraft(event.target.value)}
        onKeyDown={onEnter(done)}
        onBlur={done}
      />
      <div className="col-span-2 text-xs empty:hidden">
        <ErrorText error={read.error} />
      </div>
    </>
  );
}

function Colours({ colours, onPick }: { colours: string[]; onPick: (colours: string[]) => void }) {
  const { style: t } = useT();
  return (
    <fieldset className="col-span-2">
      <legend className="caption mb-1">{t.colours}</legend>
      <div className="flex items-center gap-1.5">
        {colours.map((colour, at) => (
          <input
            // biome-ignore lint/suspicious/noArrayIndexKey: the same colour may stand in two places.
            key={at}
            type="color"
            aria-label={t.colour(at + 1)}
            className="h-8 w-10 cursor-pointer rounded-lg border p-1"
            // React's onChange would fire for every shade that the picker passes through.
            ref={(input) => {
              if (!input) return;
              if (document.activeElement !== input) input.value = colour;
              input.onchange = () => onPick(colours.with(at, input.value));
            }}
          />
        ))}
        {colours.length < LIMITS.colours && (
          <IconButton
            icon={Plus}
            tone="plain"
            label={t.addColour}
            onClick={() => onPick([...colours, ...FIRST_COLOURS.slice(colours.length, colours.length + 1)])}
          />
        )}
        {colours.length ? (
          <IconButton icon={X} label={t.removeColour} onClick={() => onPick(colours.slice(0, -1))} />
        ) : (
          <span className="caption">{t.fromPhoto}</span>
        )}
      </div>
    </fieldset>
  );
}

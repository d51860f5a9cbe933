import { type ComponentProps, useState } from "react";
import { useStudio } from "../api/queries";
import { QUALITIES } from "../api/rules";
import type { Abilities } from "../api/schema";
import { useT } from "../i18n";
import { Checkbox, Select, TextArea, TextField } from "../ui/fields";
import { withEntry } from "./catalogue";

const GRID = "grid grid-cols-2 items-end gap-2.5 md:grid-cols-3";

type Props = { model: Abilities; usual: Abilities; onChange: (changes: Partial<Abilities>) => void };
type NumberProps = Omit<ComponentProps<typeof TextField>, "onChange"> & { onChange: (value: number) => void };

/** Keeps its own text while it is typed in, so that it can be empty on the way to another number. */
function NumberField({ value, onChange, ...field }: NumberProps) {
  const [typed, setTyped] = useState<string>();
  return (
    <TextField
      type="number"
      min={0}
      value={typed ?? value}
      onChange={({ target }) => {
        setTyped(target.value);
        if (target.value) onChange(target.valueAsNumber);
      }}
      onBlur={() => setTyped(undefined)}
      {...field}
    />
  );
}

export function AbilityFields(props: Props) {
  const { model, onChange } = props;
  const { services: t } = useT();
  const { kind, seconds } = model;
  const count = (name: keyof typeof t.counts) => (
    <NumberField label={t.counts[name]} value={model[name]} onChange={(value) => onChange({ [name]: value })} />
  );
  if (kind === "chat") {
    return (
      <>
        <div className={GRID}>{count("window_tokens")}</div>
        <Checkbox label={t.vision} checked={model.vision} onChange={() => onChange({ vision: !model.vision })} />
      </>
    );
  }
  if (kind === "audio") {
    return (
      <>
        <TextArea
          label={t.voices}
          rows={4}
          defaultValue={model.voices?.join("\n")}
          onChange={({ target }) => onChange({ voices: target.value.split("\n").filter((line) => line.trim()) })}
        />
        <div className={GRID}>{count("max_prompt_characters")}</div>
      </>
    );
  }
  return (
    <>
      <Sizes {...props} />
      <Qualities {...props} />
      <div className={GRID}>
        {seconds &&
          (["shortest", "longest", "step"] as const).map((name) => (
            <NumberField
              key={name}
              label={t.lengths[name]}
              min={1}
              value={seconds[name]}
              onChange={(value) => onChange({ seconds: { ...seconds, [name]: value } })}
            />
          ))}
        {count("min_references")}
        {count("max_references")}
        {count("max_prompt_characters")}
        {kind === "video" && (
          <Select
            label={t.frames}
            value={String(model.frames)}
            options={t.frameChoices.map((label, frames) => [String(frames), label])}
            onChange={(frames) => onChange({ frames: Number(frames) })}
          />
        )}
      </div>
    </>
  );
}

/** Where a ratio that is ticked starts from: about a megapixel. */
function sizeFor(ratio: string): [number, number] {
  const [across = 1, down = 1] = ratio.split(":").map(Number);
  const edge = (share: number) => 16 * Math.round(64 * Math.sqrt(share));
  return [edge(across / down), edge(down / across)];
}

function Sizes({ model: { sizes }, usual, onChange }: Props) {
  const { services: t } = useT();
  return (
    <fieldset className="grid gap-x-5 gap-y-1.5 md:grid-cols-2">
      <legend className="caption mb-1">{t.sizes}</legend>
      {useStudio()?.ratios.map((ratio) => {
        const size = sizes?.[ratio];
        const set = (size?: [number, number]) => onChange({ sizes: withEntry(sizes, ratio, size) });
        return (
          <div key={ratio} className="grid min-h-8.5 grid-cols-[3.5rem_1fr_auto_1fr] items-center gap-1.5">
            <Checkbox
              label={ratio}
              checked={Boolean(size)}
              onChange={() => set(size ? undefined : (usual.sizes?.[ratio] ?? sizeFor(ratio)))}
            />
            {size && (
              <>
                <NumberField
                  label={t.width(ratio)}
                  hideLabel
                  value={size[0]}
                  onChange={(wide) => set([wide, size[1]])}
                />
                <span className="text-muted">×</span>
                <NumberField
                  label={t.height(ratio)}
                  hideLabel
                  value={size[1]}
                  onChange={(high) => set([size[0], high])}
                />
              </>
            )}
          </div>
        );
      })}
    </fieldset>
  );
}

function Qualities({ model: { qualities }, usual, onChange }: Props) {
  const t = useT();
  return (
    <fieldset className="grid grid-cols-3 gap-2.5">
      <legend className="caption mb-1">{t.services.qualities}</legend>
      {QUALITIES.map((quality) => {
        const scale = qualities?.[quality];
        const label = t.recipe.qualities[quality];
        const set = (scale?: number) => onChange({ qualities: withEntry(qualities, quality, scale) });
        return (
          <div key={quality} className="space-y-1">
            <Checkbox
              label={label}
              checked={scale !== undefined}
              onChange={() => set(scale === undefined ? (usual.qualities?.[quality] ?? 1) : undefined)}
            />
            {scale !== undefined && (
              <NumberField label={t.services.scale(label)} hideLabel step="any" value={scale} onChange={set} />
            )}
          </div>
        );
      })}
    </fieldset>
  );
}

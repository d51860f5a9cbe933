import { ChevronDown } from "lucide-react";
import { type ComponentProps, type ReactNode, useId } from "react";

type Labelled = { label: string; hideLabel?: boolean; className?: string };

function Field({ label, hideLabel, className = "", control }: Labelled & { control: (id: string) => ReactNode }) {
  const id = useId();
  return (
    <div className={`relative flex min-w-0 flex-col gap-1 ${className}`}>
      <label htmlFor={id} className={hideLabel ? "sr-only" : "caption"}>
        {label}
      </label>
      {control(id)}
    </div>
  );
}

export function TextField({ label, hideLabel, className, ...props }: Labelled & ComponentProps<"input">) {
  const control = (id: string) => <input id={id} autoComplete="off" className="control" {...props} />;
  return <Field {...{ label, hideLabel, className, control }} />;
}

export function TextArea({ label, hideLabel, className, ...props }: Labelled & ComponentProps<"textarea">) {
  const control = (id: string) => <textarea id={id} className="control resize-none" {...props} />;
  return <Field {...{ label, hideLabel, className, control }} />;
}

/** Looks like a one-line field and grows with its text. An `input` would drop the line breaks at the first edit. */
export function LinesField(props: ComponentProps<typeof TextArea> & { value: string }) {
  return <TextArea rows={props.value.split("\n").length} style={{ fieldSizing: "content" }} {...props} />;
}

type Choice<T> = Labelled & { value: T; options: [value: T, label: string][]; onChange: (value: T) => void };

export const optionsOf = <T extends string>(labels: Record<T, string>) => Object.entries(labels) as [T, string][];

export const asOptions = <T extends string>(values: T[]) => values.map((value): [T, string] => [value, value]);

export function Select<T extends string>({ value, options, onChange, ...labelled }: Choice<T>) {
  const control = (id: string) => (
    <>
      <select
        id={id}
        className="control appearance-none truncate pr-7"
        value={value}
        onChange={(event) => onChange(event.target.value as T)}
      >
        {options.map(([option, label]) => (
          <option key={option} value={option}>
            {label}
          </option>
        ))}
      </select>
      <ChevronDown className="pointer-events-none absolute right-2 bottom-2.5 size-3.5 text-muted" />
    </>
  );
  return <Field {...labelled} control={control} />;
}

export function Checkbox({ label, hint, ...input }: { label: string; hint?: string } & ComponentProps<"input">) {
  return (
    <label className="flex cursor-pointer items-start gap-2">
      <input type="checkbox" className="mt-1 shrink-0 accent-ink" {...input} />
      <span>
        {label} {hint && <span className="caption block">{hint}</span>}
      </span>
    </label>
  );
}

export function Segments<T extends string>({ label, hideLabel, value, options, onChange }: Choice<T>) {
  const name = useId();
  return (
    <fieldset>
      <legend className={hideLabel ? "sr-only" : "caption mb-1"}>{label}</legend>
      <div className="flex rounded-lg bg-wash p-0.5">
        {options.map(([option, text]) => (
          <label
            key={option}
            className="relative flex-1 rounded-md py-1 text-center text-muted has-checked:bg-raised has-checked:text-ink has-checked:ring has-checked:ring-line has-focus-visible:outline-2"
          >
            <input
              type="radio"
              name={name}
              className="absolute inset-0 size-full cursor-pointer opacity-0"
              checked={option === value}
              onChange={() => onChange(option)}
            />
            {text}
          </label>
        ))}
      </div>
    </fieldset>
  );
}

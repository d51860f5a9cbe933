import { type ComponentProps, useId } from "react";
import { previewUrl } from "../api/assets";
import { LIMITS } from "../api/rules";
import type { Answer, Option, Question } from "../api/schema";
import { useT } from "../i18n";

type Props = {
  question: Question;
  pictures: Record<string, string>;
  answer: Answer;
  onChange: (answer: Answer) => void;
};

export function QuestionFields({ question, pictures, answer, onChange }: Props) {
  const { cards: t, labelled } = useT();
  const name = useId();
  const { options = [] } = question;
  const { choices = [], text = "" } = answer;
  const many = question.type === "multiple";
  const type = many ? "checkbox" : "radio";

  function choose(label: string) {
    if (!many) return onChange({ choices: [label] });
    onChange({
      text,
      choices: choices.includes(label) ? choices.filter((each) => each !== label) : [...choices, label],
    });
  }
  const isTyped = question.type === "text";
  const freeAnswer = (
    <textarea
      aria-label={t.answer}
      placeholder={isTyped ? t.answer : t.ownAnswer}
      rows={1}
      maxLength={LIMITS.sentence}
      className="control block field-sizing-content max-h-40 resize-none py-2"
      value={text}
      onChange={(event) => onChange({ text: event.target.value, choices: many ? choices : [] })}
    />
  );
  return (
    <>
      <legend className="mb-2.5 text-base font-medium">
        {question.text} {many && <span className="caption font-normal">{t.chooseMany}</span>}
      </legend>
      {question.again && <p className="-mt-1.5 mb-2.5 text-xs text-caution">{labelled(t.again, question.again)}</p>}
      {isTyped && freeAnswer}
      <div className={`grid gap-1.5 empty:hidden ${options.some((option) => option.picture) ? "grid-cols-2" : ""}`}>
        {options.map((option) => (
          <Choice
            key={option.label}
            {...{ option, type, name }}
            assetId={pictures[option.picture ?? ""]}
            checked={choices.includes(option.label)}
            onChange={() => choose(option.label)}
          />
        ))}
        {!question.fact && (
          <Choice
            option={{ label: t.youDecide }}
            {...{ type, name }}
            checked={Boolean(answer.delegated)}
            onChange={() => onChange({ delegated: !answer.delegated })}
          />
        )}
      </div>
      {!isTyped && freeAnswer}
    </>
  );
}

function Choice({ option, assetId, ...input }: { option: Option; assetId?: string } & ComponentProps<"input">) {
  return (
    <label
      className={`cursor-pointer overflow-hidden rounded-lg border hover:bg-wash has-checked:border-ink ${assetId ? "" : "col-span-full"}`}
    >
      {assetId && <img src={previewUrl(assetId, 512)} alt="" className="h-28 w-full bg-wash object-contain" />}
      <span className="flex gap-2.5 px-2.5 py-2">
        <input className="mt-1 shrink-0 self-start accent-ink" {...input} />
        <span>
          {option.label}
          {option.detail && <span className="caption block">{option.detail}</span>}
        </span>
      </span>
    </label>
  );
}

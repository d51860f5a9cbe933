import { MessageCircleQuestion } from "lucide-react";
import { useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import type { Answer, QuestionsView } from "../api/schema";
import { useT } from "../i18n";
import { Button } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { onEnter } from "../ui/keys";
import { useRemembered } from "../ui/storage";
import { CardFrame } from "./CardFrame";
import { useDecision } from "./decision";
import { QuestionFields } from "./QuestionFields";

const BLANK = { page: 0, answers: {} as Record<string, Answer> };

const partsOf = ({ choices = [], text = "" }: Answer = {}) => [...choices, text.trim()].filter(Boolean);

export function QuestionsCard({ card }: { card: QuestionsView }) {
  const t = useT();
  const decision = useDecision(card.id);
  const [{ page, answers }, setDraft] = useRemembered(`answers:${card.id}`, BLANK);
  const fields = useRef<HTMLFieldSetElement>(null);
  const isOpen = card.state === "open";
  useEffect(() => {
    if (!isOpen) setDraft(BLANK);
  }, [isOpen, setDraft]);

  const frame = { card, icon: MessageCircleQuestion, title: t.cards.questions };
  const question = card.questions[page];
  if (!isOpen || !question) {
    return (
      <CardFrame {...frame}>
        {card.questions.map(({ key, text }) => (
          <dl key={key}>
            <dt className="text-muted">{text}</dt>
            <dd className="font-medium whitespace-pre-wrap">
              {card.answers?.[key]?.delegated ? t.cards.youDecide : t.list(partsOf(card.answers?.[key]))}
            </dd>
          </dl>
        ))}
      </CardFrame>
    );
  }

  const answer = answers[question.key] ?? {};
  const isLast = page === card.questions.length - 1;
  const canGoOn = (answer.delegated || partsOf(answer).length > 0) && !decision.isTaken;
  function turnTo(to: number) {
    flushSync(() => setDraft({ page: to, answers }));
    fields.current?.querySelector<HTMLElement>("input, textarea")?.focus();
  }
  const goOn = () => canGoOn && (isLast ? decision.answer({ answers }) : turnTo(page + 1));

  const actions = (
    <>
      <ErrorText error={decision.error} />
      <div className="flex justify-end gap-2">
        {page > 0 && (
          <Button tone="quiet" onClick={() => turnTo(page - 1)}>
            {t.cards.back}
          </Button>
        )}
        <Button tone="solid" disabled={!canGoOn} onClick={(event) => event.detail <= 1 && goOn()}>
          {isLast ? t.cards.submit : t.cards.next}
        </Button>
      </div>
    </>
  );
  return (
    <CardFrame
      {...frame}
      aside={card.questions.length > 1 && `${page + 1} / ${card.questions.length}`}
      actions={actions}
    >
      <fieldset key={question.key} ref={fields} className="min-w-0 space-y-1.5" onKeyDown={onEnter(goOn)}>
        <QuestionFields
          question={question}
          pictures={card.pictures}
          answer={answer}
          onChange={(given) => setDraft({ page, answers: { ...answers, [question.key]: given } })}
        />
      </fieldset>
    </CardFrame>
  );
}

import { MessageCircleQuestion } from "lucide-react";
import { use, useEffect, useRef } from "react";
import { flushSync } from "react-dom";
import type { Answer, QuestionsView } from "../api/schema";
import { showMessage } from "../chat/anchors";
import { DraftContext } from "../chat/draft";
import { useT } from "../i18n";
import { Button, singly } from "../ui/Button";
import { ErrorText } from "../ui/feedback";
import { onEnter } from "../ui/keys";
import { useRemembered } from "../ui/storage";
import { CardFrame } from "./CardFrame";
import { useDecision } from "./decision";
import { QuestionFields } from "./QuestionFields";

const BLANK = { shown: "", answers: {} as Record<string, Answer> };

const partsOf = ({ choices = [], text = "" }: Answer = {}) => [...choices, text.trim()].filter(Boolean);

export function QuestionsCard({ card }: { card: QuestionsView }) {
  const t = useT();
  const decision = useDecision(card.id);
  const draft = use(DraftContext);
  const [{ shown, answers }, setDraft] = useRemembered(`answers:${card.id}`, BLANK);
  const fields = useRef<HTMLFieldSetElement>(null);
  const isOpen = card.state === "open";
  useEffect(() => {
    if (!isOpen) setDraft(BLANK);
  }, [isOpen, setDraft]);

  const frame = { card, icon: MessageCircleQuestion, title: t.cards.questions };
  const settled = card.questions.filter(({ key }) => card.answers[key]);
  const open = card.questions.filter(({ key }) => !card.answers[key]);
  // A question can be answered in the chat while another is on show, so the page is kept by key.
  const page = Math.max(
    0,
    open.findIndex(({ key }) => key === shown),
  );
  const question = open[page];
  if (!isOpen || !question) {
    return (
      <CardFrame {...frame}>
        <Answered questions={card.questions} answers={card.answers} />
      </CardFrame>
    );
  }

  const answer = answers[question.key] ?? {};
  const isLast = page === open.length - 1;
  // An answer may promise a file, so files that wait in the input box go along, with any words beside them.
  const along = isLast && draft && draft.attachments.length + draft.uploads.length > 0 ? draft : null;
  const canGoOn = (answer.delegated || partsOf(answer).length > 0) && !decision.isTaken && (!along || along.canSend);
  function turnTo(to: number) {
    flushSync(() => setDraft({ shown: open[to]?.key ?? "", answers }));
    fields.current?.querySelector<HTMLElement>("input, textarea")?.focus();
  }
  const submit = () =>
    decision.answer({
      answers: Object.fromEntries(open.map(({ key }) => [key, answers[key] ?? {}])),
      message: along?.message(),
    });
  const goOn = () => canGoOn && (isLast ? submit() : turnTo(page + 1));

  const actions = (
    <>
      <ErrorText error={decision.error} />
      {along && <p className="caption">{t.cards.filesGoAlong}</p>}
      <div className="flex justify-end gap-2">
        {page > 0 && (
          <Button tone="quiet" onClick={() => turnTo(page - 1)}>
            {t.cards.back}
          </Button>
        )}
        <Button tone="solid" disabled={!canGoOn} onClick={singly(() => goOn())}>
          {isLast ? t.cards.submit : t.cards.next}
        </Button>
      </div>
    </>
  );
  return (
    <CardFrame {...frame} aside={open.length > 1 && `${page + 1} / ${open.length}`} actions={actions}>
      {settled.length > 0 && (
        <div className="space-y-3 border-b pb-3">
          <Answered questions={settled} answers={card.answers} />
        </div>
      )}
      <fieldset key={question.key} ref={fields} className="min-w-0 space-y-1.5" onKeyDown={onEnter(goOn)}>
        <QuestionFields
          question={question}
          pictures={card.pictures}
          answer={answer}
          onChange={(given) => setDraft({ shown: question.key, answers: { ...answers, [question.key]: given } })}
        />
      </fieldset>
    </CardFrame>
  );
}

function Answered({ questions, answers }: Pick<QuestionsView, "questions" | "answers">) {
  const t = useT();
  return questions.map(({ key, text }) => {
    const { message_id, ...answer } = answers[key] ?? {};
    const words = answer.delegated ? t.cards.youDecide : t.list(partsOf(answer));
    return (
      <dl key={key}>
        <dt className="text-muted">{text}</dt>
        <dd className="flex items-baseline justify-between gap-3">
          {words ? (
            <span className="font-medium whitespace-pre-wrap">{words}</span>
          ) : (
            <span className="caption">{t.cards.unanswered}</span>
          )}
          {message_id && (
            <button type="button" className="link caption shrink-0" onClick={() => showMessage(message_id)}>
              {t.cards.inChat}
            </button>
          )}
        </dd>
      </dl>
    );
  });
}

import { Download } from "lucide-react";
import { useState } from "react";
import { useT } from "../i18n";
import { buttonClass } from "../ui/Button";
import { Pending } from "../ui/feedback";
import { optionsOf, Select } from "../ui/fields";
import { Part } from "../ui/forms";
import { useSpending } from "./queries";

export function TeamSpending() {
  const t = useT();
  const query = useSpending();
  const [picked, pick] = useState<string>();
  if (!query.data) return <Pending query={query} />;
  const month = picked ?? query.data.month;
  const months = [...new Set([query.data.month, ...query.data.lines.map((line) => line.month)])];
  const spell = (each: string) =>
    new Date(each).toLocaleDateString(t.language, { year: "numeric", month: "long", timeZone: "UTC" });
  const lines = query.data.lines.filter((line) => line.month === month);
  const columns = optionsOf(t.team.amounts);
  const download = (
    <a href={`/api/team/spending.csv?language=${t.language}`} download className={buttonClass()}>
      <Download /> {t.statement.download}
    </a>
  );
  return (
    <Part title={t.team.spending} action={download}>
      <Select
        label={t.team.month}
        value={month}
        options={months.map((each): [string, string] => [each, spell(each)])}
        onChange={pick}
        className="max-w-48"
      />
      {lines.length ? (
        <table className="w-full max-md:text-xs">
          <thead>
            <tr className="caption">
              <td />
              {columns.map(([column, label]) => (
                <th key={column} scope="col" className="pb-2 pl-2 text-right font-normal whitespace-nowrap">
                  {label}
                </th>
              ))}
            </tr>
          </thead>
          <tbody>
            {lines.map((line) => (
              <tr key={line.member_id + line.total.currency} className="border-t *:py-2.5">
                <th scope="row" className="text-left font-medium">
                  {t.say(line.member)}
                </th>
                {columns.map(([column]) => (
                  <td key={column} title={line[column].text} className="pl-2 text-right whitespace-nowrap tabular-nums">
                    {line[column].micros ? line[column].short : <span className="text-muted">–</span>}
                  </td>
                ))}
              </tr>
            ))}
          </tbody>
        </table>
      ) : (
        <p className="text-muted">{t.team.nothingSpent}</p>
      )}
    </Part>
  );
}

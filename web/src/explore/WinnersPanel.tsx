import { Text } from "@mantine/core";

import { FigureHeading } from "../results/FigureHeading";
import { figureNoun, figureText, has } from "../results/figures";
import { ResultName } from "../results/ResultName";
import table from "../results/results.module.css";
import { groupName } from "../results/rows";
import { formatCount, plural } from "../ui/format";
import { unique } from "../ui/lists";
import { Panel } from "../ui/Panel";
import { Scroller } from "../ui/Scroller";
import { budgetText } from "./budget";
import type { Selection } from "./selection";

/** How large a winner is. An ASIC's area leaves out its memories. */
const SIZE = ["area", "memory_bits"];

export function WinnersPanel({ selection }: { selection: Selection }) {
  const { budget, winners, goal, units, shown, overBudget, operation, family } = selection;
  if (!budget) return null;
  const figures = unique([
    goal,
    ...budget.caps.keys(),
    ...SIZE.filter((key) => selection.columns.includes(key)),
  ]);
  const won = new Set(winners.map(({ group }) => group));
  const withoutWinner = unique(overBudget.map(({ group }) => group)).filter((g) => !won.has(g));
  const unknown = overBudget.filter(
    (row) => ![...budget.caps.keys()].every((cap) => has(cap)(row)),
  );
  const unranked = shown.filter((row) => !has(goal)(row));
  const remarks = [
    `${winners.length > 0 ? `Best by ${figureNoun(goal)} for` : "No result for"} ${operation} on ${family} within ${budgetText(budget)}.`,
    winners.length > 1 &&
      `Unlike results are not ranked against each other, so each of ${formatCount(winners.length)} groups has its own.`,
    winners.length > 0 &&
      withoutWinner.length > 0 &&
      `In ${plural(withoutWinner.length, "more group")}, none qualifies.`,
    unknown.length > 0 &&
      `Left out since a capped figure was not measured: ${plural(unknown.length, "result")}.`,
    unranked.length > 0 &&
      `Not ranked, for lack of that figure: ${plural(unranked.length, "result")}.`,
  ];
  return (
    <Panel title="Best within the budget">
      <Text size="sm" role="status">
        {remarks.filter(Boolean).join(" ")}
      </Text>
      {winners.length > 0 && (
        <Scroller label="Table of the best results" maxHeight={350}>
          <table className={table.table}>
            <thead>
              <tr>
                <th data-text>Best</th>
                <th data-text>Among</th>
                {figures.map((key) => (
                  <th key={key}>
                    <FigureHeading figure={key} units={units} />
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {winners.map(({ group, row, among }) => (
                <tr key={row.result.id}>
                  <td>
                    <ResultName result={row.result} />
                  </td>
                  <td data-text="wrap" style={{ minWidth: "11rem" }}>
                    {among > 1 ? `${formatCount(among)} like results` : "No rival"}
                    <small>{groupName(group)}</small>
                  </td>
                  {figures.map((key) => (
                    <td key={key}>
                      {key === goal ? <b>{figureText(key, row)}</b> : figureText(key, row)}
                    </td>
                  ))}
                </tr>
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
    </Panel>
  );
}

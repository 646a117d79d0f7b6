import { Anchor, Text, TextInput } from "@mantine/core";

import { type FigureKey, figureKeys, figureNamed } from "../results/figures";
import { Choice } from "../ui/Choice";
import { Panel } from "../ui/Panel";
import { capUnit, readAmount } from "./budget";
import classes from "./explore.module.css";
import type { Selection } from "./selection";
import { capChanges, changeView, clearBudget, type View } from "./view";

const labelOf = (cap: FigureKey) => `Max ${capUnit(cap)}`;

/** A field with a long label takes a whole row. Those come last, so that they leave no gaps. */
const isWide = (cap: FigureKey) => labelOf(cap).length > 12;

export function BudgetPanel({ view, selection }: { view: View; selection: Selection }) {
  const { axes, columns, parts, budget, goal } = selection;
  const caps = figureKeys(
    ({ key, better }) => (better === "lower" && columns.includes(key)) || view.caps.has(key),
  ).sort((a, b) => Number(isWide(a)) - Number(isWide(b)));
  const clear = budget && (
    <Anchor
      component="button"
      size="xs"
      aria-label="Clear the budget"
      onClick={() => clearBudget(view)}
    >
      Clear
    </Anchor>
  );
  return (
    <Panel title="Budget" actions={clear}>
      <div className={classes.fields}>
        {caps.map((cap) => {
          const text = view.caps.get(cap) ?? "";
          return (
            <TextInput
              key={cap}
              size="xs"
              label={labelOf(cap)}
              className={isWide(cap) ? classes.wide : undefined}
              placeholder="No cap"
              autoComplete="off"
              value={text}
              error={
                text.trim() &&
                readAmount(text) === null &&
                "Not applied: write 20000, 20,000 or 20k"
              }
              onChange={({ currentTarget }) =>
                changeView(capChanges(cap, currentTarget.value), { replace: text !== "" })
              }
            />
          );
        })}
        {parts.length > 0 && (
          <Choice
            size="xs"
            label="Fits the part"
            value={budget?.part?.name ?? null}
            options={[null, ...parts.map(({ name }) => name)]}
            describe={(name) => name ?? "Any"}
            onChange={(part) => changeView({ part })}
          />
        )}
        <Choice
          size="xs"
          label="Best by"
          value={goal}
          options={axes}
          describe={(key) => figureNamed(key).heading}
          onChange={(best) => changeView({ best })}
        />
      </div>
      {!budget && (
        <Text size="xs" c="dimmed">
          Set a cap to name the best result.
        </Text>
      )}
    </Panel>
  );
}

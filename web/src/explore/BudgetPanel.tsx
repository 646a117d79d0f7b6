import { Anchor, Text, TextInput } from "@mantine/core";

import { appliesTo, FIGURES, GATE_EQUIVALENTS } from "../results/figures";
import { Choice } from "../ui/Choice";
import { Panel } from "../ui/Panel";
import { CAP_UNITS, readAmount } from "./budget";
import classes from "./explore.module.css";
import type { Selection } from "./selection";
import { type Cap, CAPS, changeView, clearBudget, type View } from "./view";

export function BudgetPanel({ view, selection }: { view: View; selection: Selection }) {
  const { axes, parts, budget, goal, unit } = selection;
  const isOffered = (cap: Cap) =>
    cap === "latency"
      ? axes.includes(cap)
      : cap === "area"
        ? unit === GATE_EQUIVALENTS
        : appliesTo(unit)(cap);
  const caps = CAPS.filter((cap) => isOffered(cap) || view.caps[cap]);
  const clear = budget && (
    <Anchor component="button" size="xs" aria-label="Clear the budget" onClick={clearBudget}>
      Clear
    </Anchor>
  );
  return (
    <Panel title="Budget" actions={clear}>
      <div className={classes.fields}>
        {caps.map((cap) => {
          const text = view.caps[cap];
          return (
            <TextInput
              key={cap}
              size="xs"
              label={`Max ${CAP_UNITS[cap]}`}
              className={cap === "memory_bits" ? classes.wide : undefined}
              placeholder="No cap"
              autoComplete="off"
              value={text}
              error={
                text.trim() &&
                readAmount(text) === null &&
                "Not applied: write 20000, 20,000 or 20k"
              }
              onChange={({ currentTarget }) =>
                changeView({ [`max.${cap}`]: currentTarget.value }, { replace: text !== "" })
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
          describe={(key) => FIGURES[key].heading}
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

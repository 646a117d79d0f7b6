import { Anchor, Text } from "@mantine/core";

import { allFigures, type Figure, figureNamed, figureNoun, isColumn } from "../results/figures";
import { CapField } from "../ui/CapField";
import { Choice } from "../ui/Choice";
import { unique } from "../ui/lists";
import { Panel } from "../ui/Panel";
import { useUrlParams } from "../ui/useUrlParams";
import classes from "./explore.module.css";
import type { Exploration, View } from "./queries";
import { CAP, changeView, removals } from "./view";

const AREA_UNIT = "{area}";
/** A cap on area is written with its unit, as in "20k GE", so that it keeps its meaning. */
const WITH_UNIT = /^(.*) ([a-z][a-z-]+)$/i;

export function BudgetPanel({ exploration, view }: { exploration: Exploration; view: View }) {
  const { offers, area_unit, cap_errors } = exploration;
  const params = useUrlParams();
  const part = params.get("part");
  const capped = [...params.keys()].filter((name) => name.startsWith(CAP));
  const offered = offers.axes.map(figureNamed);
  const isStandIn = ({ name, unit }: Figure) =>
    unit !== null && offered.some(({ without_clock }) => without_clock === name);
  const isOffered = (figure: Figure) =>
    offered.includes(figure) && figure.better === "lower" && isColumn(figure) && !isStandIn(figure);
  // A field with a unit in its label takes a whole row. Those come last, and so leave no gaps.
  const figures = allFigures()
    .filter((figure) => isOffered(figure) || capped.includes(CAP + figure.key))
    .sort((a, b) => Number(Boolean(a.unit)) - Number(Boolean(b.unit)));
  const hasBudget = capped.length > 0 || part !== null;
  const clear = hasBudget && (
    <Anchor
      component="button"
      size="xs"
      aria-label="Clear the budget"
      onClick={() => changeView(removals([...capped, "part"]))}
    >
      Clear
    </Anchor>
  );
  return (
    <Panel title="Budget" actions={clear}>
      {!hasBudget && (
        <Text size="xs" c="dimmed">
          Set a limit, such as 20k LUTs, to see the best result within it.
        </Text>
      )}
      <div className={classes.fields}>
        {figures.map((figure) => (
          <FigureCap
            key={figure.key}
            figure={figure}
            text={params.get(CAP + figure.key) ?? ""}
            areaUnit={area_unit}
            isUnread={figure.key in cap_errors}
          />
        ))}
        {(offers.parts.length > 0 || part) && (
          <Choice
            size="xs"
            label="Fits the part"
            value={part}
            options={unique([null, ...offers.parts, part])}
            describe={(name) => name ?? "Any"}
            onChange={(name) => changeView({ part: name })}
          />
        )}
        <Choice
          size="xs"
          label="Best by"
          value={params.get("best") ?? view.best}
          options={offers.axes}
          describe={(key) => figureNamed(key).heading}
          onChange={(best) => changeView({ best })}
        />
      </div>
    </Panel>
  );
}

interface CapProps {
  figure: Figure;
  /** As it stands in the URL. */
  text: string;
  areaUnit: string | null;
  isUnread: boolean;
}

function FigureCap({ figure, text, areaUnit, isUnread }: CapProps) {
  const hasAreaUnit = figure.unit?.includes(AREA_UNIT) ?? false;
  const [, amount = text, ownUnit = areaUnit ?? ""] = (hasAreaUnit && WITH_UNIT.exec(text)) || [];
  const unit = figure.unit?.replace(AREA_UNIT, ownUnit);
  return (
    <CapField
      label={`Max ${figureNoun(figure.key)}${unit ? ` (${unit})` : ""}`}
      className={unit ? classes.wide : undefined}
      text={amount}
      isUnread={isUnread}
      onType={(typed, options) => {
        const cap = typed && hasAreaUnit && ownUnit ? `${typed} ${ownUnit}` : typed;
        changeView({ [CAP + figure.key]: cap }, options);
      }}
    />
  );
}

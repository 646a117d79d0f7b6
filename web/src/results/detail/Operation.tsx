import { SegmentedControl } from "@mantine/core";
import { useSearchParams } from "react-router";

import type { OperationFigures, Result } from "../../api/types";
import { Choice } from "../../ui/Choice";
import { formatCount, formatReal, plural } from "../../ui/format";
import { prefer } from "../../ui/lists";
import { Panel } from "../../ui/Panel";
import { Section } from "../../ui/Section";
import { Term } from "../../ui/Term";
import { definitionsFor } from "./definitions";
import classes from "./result.module.css";
import { Schedule } from "./Schedule";

const MOST_BUTTONS = 5;

/** One operation's main figures and its schedule. Which one is in the URL. */
export function OperationPanel({ result }: { result: Result }) {
  const [search, setSearch] = useSearchParams();
  const names = Object.keys(result.operations);
  const name = prefer(names, search.get("operation") ?? undefined) ?? "";
  const figures = result.operations[name];
  const schedule = result.schedules[name];
  if (!figures) return null;
  const control = {
    "aria-label": "Operation",
    size: "xs",
    value: name,
    onChange: (operation: string) => setSearch({ operation }, { replace: true }),
  };
  const chooser =
    names.length > MOST_BUTTONS ? (
      <Choice {...control} options={names} />
    ) : (
      names.length > 1 && <SegmentedControl {...control} data={names} />
    );
  return (
    <Panel title={`Operation: ${name}`} actions={chooser}>
      <Headline result={result} figures={figures} />
      {schedule ? (
        <Section title="Schedule">
          <Schedule
            schedule={schedule}
            cycles={figures.cycles}
            definitions={definitionsFor(result)}
          />
        </Section>
      ) : (
        <Section title="Schedule" note="It was not recorded for this result." />
      )}
    </Panel>
  );
}

function Headline({ result, figures }: { result: Result; figures: OperationFigures }) {
  const { area, timing } = result;
  const { cycles_min: least, cycles_max: most } = figures;
  const spread = `${formatCount(least)} to ${formatCount(most)}`;
  const memories = area?.memory_bits ? `, and ${formatCount(area.memory_bits)} memory bits` : "";
  const tiles = {
    Cycles: [
      formatCount(figures.cycles),
      least === most ? `${formatCount(figures.compute_cycles)} computing` : spread,
    ],
    "Total area": [formatCount(area?.total), (area?.unit ?? "not synthesised") + memories],
    "Area × cycles": [
      formatCount(figures.area_cycles),
      area ? `${area.unit} × cycles` : "needs an area",
    ],
    Clock: [
      formatReal(timing?.fmax_mhz),
      timing
        ? `MHz, ${timing.pre_layout ? "before layout" : plural(timing.seeds, "seed")}`
        : "not routed",
    ],
    "Latency (µs)": [formatReal(figures.latency_us), timing ? "µs" : "needs a clock"],
    AT: [formatReal(figures.at), area && timing ? `${area.unit} × ms` : "needs a clock"],
  };
  const definitions = definitionsFor(result);
  return (
    <dl className={classes.tiles}>
      {Object.entries(tiles).map(([heading, [value, unit]]) => (
        <div key={heading}>
          <dt>
            <Term definition={definitions[heading]}>{heading.replace(" (µs)", "")}</Term>
          </dt>
          <dd>{value}</dd>
          <dd>{unit}</dd>
        </div>
      ))}
    </dl>
  );
}

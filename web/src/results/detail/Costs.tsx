import type { OperationFigures, Result } from "../../api/types";
import { FigureTable } from "../../ui/FigureTable";
import { formatCount, formatReal } from "../../ui/format";
import { Note } from "../../ui/Note";
import { Panel } from "../../ui/Panel";
import { Section } from "../../ui/Section";
import { definitionsFor } from "./definitions";

type Cost = Pick<OperationFigures, "latency_us" | "area_cycles" | "at">;

/** A figure that the result cannot have gets no column. */
function costColumns({ area, timing }: Result) {
  return {
    ...(area && { "Area × cycles": (cost: Cost) => formatCount(cost.area_cycles) }),
    ...(timing && {
      "Latency (µs)": (cost: Cost) => formatReal(cost.latency_us),
      AT: (cost: Cost) => formatReal(cost.at),
    }),
  };
}

const named = <Figures,>(byName: Record<string, Figures>) =>
  Object.entries(byName).map(([name, figures]) => ({ name, ...figures }));

const unbroken = ({ name }: { name: string }) => (
  <span style={{ whiteSpace: "nowrap" }}>{name}</span>
);

export function CostsPanel({ result }: { result: Result }) {
  const measured = named(result.operations);
  const derived = named(result.derived);
  const definitions = definitionsFor(result);
  const has = (key: keyof OperationFigures) => measured.some((row) => row[key] !== null);
  return (
    <Panel title="All operations">
      <FigureTable
        label="Table of operations"
        rows={measured}
        definitions={definitions}
        columns={{
          Operation: unbroken,
          Cycles: (row) => formatCount(row.cycles),
          Min: (row) => formatCount(row.cycles_min),
          Max: (row) => formatCount(row.cycles_max),
          Compute: (row) => formatCount(row.compute_cycles),
          ...(has("bus_cycles") && { Bus: (row: OperationFigures) => formatCount(row.bus_cycles) }),
          ...costColumns(result),
          ...(has("cycles_per_block") && {
            "Cycles a block": (row: OperationFigures) => formatReal(row.cycles_per_block),
          }),
          ...(has("gbps") && { "Gb/s": (row: OperationFigures) => formatReal(row.gbps) }),
        }}
      />
      {derived.length > 0 && (
        <Section title="Derived, not measured">
          <FigureTable
            label="Table of derived costs"
            rows={derived}
            definitions={{ ...definitions, Cycles: "Products × the measured cycles of one." }}
            columns={{
              Cost: unbroken,
              Products: (row) => formatCount(row.products),
              Cycles: (row) => formatCount(row.cycles),
              ...costColumns(result),
            }}
          />
          <div>
            {derived.map(({ name, note }) => (
              <Note key={name}>
                <b>{name}</b>. {note}
              </Note>
            ))}
          </div>
        </Section>
      )}
    </Panel>
  );
}

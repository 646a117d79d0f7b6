import { Text } from "@mantine/core";

import type { OperationFigures, Result } from "../../api/types";
import { FigureTable } from "../../ui/FigureTable";
import { formatCount, formatReal } from "../../ui/format";
import { Section } from "../../ui/Section";
import { FIGURES } from "../figures";

type Cost = Pick<OperationFigures, "latency_us" | "area_cycles" | "at">;

const COST_COLUMNS = {
  [FIGURES.latency.heading]: (cost: Cost) => formatReal(cost.latency_us),
  [FIGURES.areaCycles.heading]: (cost: Cost) => formatCount(cost.area_cycles),
  [FIGURES.at.heading]: (cost: Cost) => formatReal(cost.at),
};

const THROUGHPUT_COLUMNS = {
  "Cycles a block": (row: OperationFigures) => formatReal(row.cycles_per_block),
  "Gb/s": (row: OperationFigures) => formatReal(row.gbps),
};

const named = <Figures,>(byName: Record<string, Figures>) =>
  Object.entries(byName).map(([name, figures]) => ({ name, ...figures }));

export function CostSections({ result }: { result: Result }) {
  const measured = named(result.operations);
  const derived = named(result.derived);
  const hasThroughput = measured.some(({ bits, blocks }) => bits !== null || blocks !== null);
  return (
    <>
      <Section
        title="Measured operations"
        note="Cycles include transfers, and are the median over the benchmark inputs. Compute cycles are those in which a unit is busy."
      >
        <FigureTable
          label="Table of operations"
          rows={measured}
          columns={{
            Operation: (row) => row.name,
            Cycles: (row) => formatCount(row.cycles),
            Min: (row) => formatCount(row.cycles_min),
            Max: (row) => formatCount(row.cycles_max),
            Compute: (row) => formatCount(row.compute_cycles),
            ...COST_COLUMNS,
            ...(hasThroughput && THROUGHPUT_COLUMNS),
          }}
        />
      </Section>
      {derived.length > 0 && (
        <Section title="Derived, not measured">
          <FigureTable
            label="Table of derived costs"
            rows={derived}
            columns={{
              "Derived cost": (row) => row.name,
              Products: (row) => formatCount(row.products),
              Cycles: (row) => formatCount(row.cycles),
              ...COST_COLUMNS,
            }}
          />
          {derived.map(({ name, note }) => (
            <Text key={name} size="xs" c="dimmed">
              <b>{name}</b>. {note}
            </Text>
          ))}
        </Section>
      )}
    </>
  );
}

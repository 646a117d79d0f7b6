import { Text } from "@mantine/core";

import type { Resources, Result } from "../../api/types";
import { FigureTable } from "../../ui/FigureTable";
import { formatCount } from "../../ui/format";
import { Section } from "../../ui/Section";

const RESOURCE_COLUMNS = {
  LUT: (used: Resources) => formatCount(used.lut),
  FF: (used: Resources) => formatCount(used.ff),
  BRAM: (used: Resources) => formatCount(used.bram),
  DSP: (used: Resources) => formatCount(used.dsp),
};

export function AreaSections({ result: { area, modules, config } }: { result: Result }) {
  if (!area) return <Section title="Area" note="Not measured: the design was not synthesised." />;
  return (
    <>
      <Section title="Area" note="From Yosys. A vendor’s tool gives different counts.">
        <FigureTable
          label="Table of resources"
          rows={[area]}
          columns={{
            Target: () => config.target,
            ...RESOURCE_COLUMNS,
            [`Total (${area.unit})`]: (row) => formatCount(row.total),
            ...(area.sec !== null && { SEC: () => formatCount(area.sec) }),
            ...(area.carry_bits !== null && { "Carry bits": () => formatCount(area.carry_bits) }),
          }}
        />
      </Section>
      <Section
        title="Area by module"
        note={
          modules
            ? "Each instance’s own cells, from a second synthesis that keeps the hierarchy, so they need not add up to the area above."
            : "Not measured."
        }
      >
        {modules && (
          <FigureTable
            label="Table of modules"
            rows={modules.toSorted((a, b) => b.lut - a.lut)}
            columns={{
              Instance: ({ instance, module }) => (
                <span style={{ overflowWrap: "anywhere" }}>
                  {instance}{" "}
                  <Text span size="xs" c="dimmed">
                    {module}
                  </Text>
                </span>
              ),
              ...RESOURCE_COLUMNS,
            }}
          />
        )}
      </Section>
    </>
  );
}

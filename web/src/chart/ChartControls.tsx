import { SimpleGrid } from "@mantine/core";

import { FIGURES } from "../results/figures";
import { Choice } from "../ui/Choice";
import type { Selection, View } from "./selection";

const LABELS = [
  ["family", "FPGA family"],
  ["operation", "Operation"],
  ["scheme", "Scheme"],
  ["level", "Level"],
] as const;

interface Props {
  selection: Selection;
  onChange: (changes: Partial<View>) => void;
}

export function ChartControls({ selection: { view, options }, onChange }: Props) {
  return (
    <SimpleGrid cols={{ base: 3, xs: 5 }} spacing="xs">
      {LABELS.map(([key, label]) => (
        <Choice
          key={key}
          size="xs"
          label={label}
          value={view[key]}
          options={options[key]}
          onChange={(value) => onChange({ [key]: value })}
        />
      ))}
      <Choice
        size="xs"
        label="Vertical axis"
        value={view.metric}
        options={options.metric}
        describe={(metric) => FIGURES[metric].heading}
        onChange={(metric) => onChange({ metric })}
      />
    </SimpleGrid>
  );
}

import { Text } from "@mantine/core";

import type { Result, Target } from "../../api/types";
import { FigureTable } from "../../ui/FigureTable";
import { formatCount } from "../../ui/format";
import { Note } from "../../ui/Note";
import { Panel } from "../../ui/Panel";
import { Share } from "../../ui/Share";
import { Term } from "../../ui/Term";
import { GATE_EQUIVALENTS } from "../figures";
import { definitionsFor } from "./definitions";

export const RESOURCES = { LUT: "lut", FF: "ff", BRAM: "bram", DSP: "dsp" } as const;

interface Row {
  name: string;
  used?: number | null;
  unit?: string;
  available?: number;
}

export function AreaPanel({ result, target }: { result: Result; target?: Target }) {
  const { area } = result;
  if (!area) {
    return (
      <Panel title="Area">
        <Note>Not measured: the job ended after simulation.</Note>
      </Panel>
    );
  }
  const definitions = definitionsFor(result);
  const capacity = target?.capacity;
  const rows: Row[] = [
    ...Object.entries(RESOURCES).map(([name, key]) => ({
      name,
      used: area[key],
      available: capacity?.[key],
    })),
    { name: "Carry bits", used: area.carry_bits },
    { name: "Total area", used: area.total, unit: area.unit },
    { name: "SEC", used: area.sec },
    { name: "Cell area", used: area.um2, unit: "µm²" },
    { name: "Memory bits", used: area.memory_bits },
  ];
  return (
    <Panel title="Area">
      <FigureTable
        label="Table of resources"
        rows={rows.filter(({ used }) => used != null)}
        columns={{
          Resource: ({ name, unit }) => (
            <>
              <Term definition={definitions[name]}>{name}</Term> {unit && `(${unit})`}
            </>
          ),
          Used: ({ used }) => formatCount(used),
          ...(capacity && {
            "In the part": ({ available }: Row) => available && formatCount(available),
            "Use of the part": ({ used, available }: Row) =>
              available && <Share part={used ?? 0} whole={available} />,
          }),
        }}
      />
      {(area.carry_bits ?? 0) > (area.lut ?? 0) && (
        <Text size="sm" fw={500}>
          It has more carry bits than LUTs, so once placed it is larger than LUT and the total
          suggest. Quote the carry bits too.
        </Text>
      )}
      <Note>
        {target && `${target.title}. `}
        {area.unit === GATE_EQUIVALENTS
          ? "The memories are in neither area. "
          : target && !capacity && "That is a family, not a part, so there is no share of one. "}
        The counts are Yosys’s; a vendor’s tool gives others.
      </Note>
    </Panel>
  );
}

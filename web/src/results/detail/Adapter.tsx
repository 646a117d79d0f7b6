import type { Result } from "../../api/types";
import { Facts } from "../../ui/Facts";
import { formatCount } from "../../ui/format";
import { Note } from "../../ui/Note";
import { Panel } from "../../ui/Panel";

/** The cost of what lies between the bus and a design's core. */
export function AdapterPanel({ result: { adapter } }: { result: Result }) {
  if (!adapter) return null;
  const { area, core, tied_inputs: tied } = adapter;
  const parts = {
    LUT: area.lut,
    FF: area.ff,
    BRAM: area.bram,
    DSP: area.dsp,
    "Memory bits": area.memory_bits,
  };
  const counts = Object.entries(parts)
    .filter(([, count]) => count !== null)
    .map(([name, count]) => [name, formatCount(count)] as const);
  return (
    <Panel title="Adapter">
      <Facts
        facts={{
          "Total area": `${formatCount(area.total)} ${area.unit}`,
          ...Object.fromEntries(counts),
          ...(tied.length > 0 && { "Ties off": tied.join(", ") }),
        }}
      />
      <Note>
        It is in no other figure: area and clock are those of {core}.
        {tied.length > 0 && " The logic behind a port that it ties off still counts in the core."}
      </Note>
    </Panel>
  );
}

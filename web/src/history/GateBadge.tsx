import { Badge, Text } from "@mantine/core";

import type { Gate } from "./queries";

const COLOURS = { passed: "teal", failed: "red", running: "blue", "no-verdict": "gray" };

/** A verdict, with why it failed and which checks the change weakened. */
export function GateBadge({ gate }: { gate?: Gate }) {
  if (!gate) return "No gate";
  const reasons = gate.checks.flatMap(({ config, reasons }) =>
    reasons.map((reason) => `${config.design} ${config.set}: ${reason.split("\n")[0] ?? ""}`),
  );
  return (
    <>
      <Badge color={COLOURS[gate.status]}>{gate.status}</Badge>
      {[...reasons, ...gate.weakened].map((line, place) => (
        <Text key={place} size="xs" maw={420} style={{ overflowWrap: "anywhere" }}>
          {line}
        </Text>
      ))}
    </>
  );
}

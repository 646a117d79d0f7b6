import { List, Text } from "@mantine/core";
import { useMemo } from "react";

import type { Design } from "../api/types";
import { has } from "../results/figures";
import type { Row } from "../results/rows";
import { TextLink } from "../ui/Links";
import { least } from "../ui/lists";
import { Panel } from "../ui/Panel";
import { compareLink } from "./link";
import { scalingLine } from "./scaling";

/** For each design, the longest measured series of parallelism. */
export function Suggestions({ all, designs }: { all: Row[]; designs: Design[] }) {
  const lines = useMemo(
    () => designs.map((design) => longestLine(all, design)).filter((line) => line.length > 1),
    [all, designs],
  );
  if (lines.length === 0) return null;
  return (
    <Panel title="What does doubling the parallelism buy?">
      <List size="sm" spacing={6} listStyleType="none" p={0}>
        {lines.map((line) => {
          const [{ result, operation }] = line as [Row];
          return (
            <List.Item key={result.id}>
              <TextLink
                to={compareLink(
                  line.map((row) => row.result.id),
                  operation,
                )}
                fw={600}
              >
                {result.title.name}
              </TextLink>{" "}
              <Text span inherit c="dimmed">
                on {result.config.target}, at{" "}
                {line.map((row) => row.result.config.parallelism).join(", ")}
              </Text>
            </List.Item>
          );
        })}
      </List>
    </Panel>
  );
}

function longestLine(all: Row[], design: Design): Row[] {
  const rows = all.filter((row) => row.result.config.design === design.name).filter(has("area"));
  const subject = ({ result: { config, rtl }, operation }: Row) =>
    [config.set, config.target, rtl, operation].join();
  const degrees = (some: Row[]) => new Set(some.map((row) => row.result.config.parallelism)).size;
  const related =
    least([...Map.groupBy(rows, subject).values()], (a, b) => degrees(b) - degrees(a)) ?? [];
  const lines = related
    .slice(0, 50)
    .map((anchor) => scalingLine(anchor, related, "parallelism", design));
  return least(lines, (a, b) => b.length - a.length) ?? [];
}

import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

import type { Config } from "../api/types";
import { TextLink } from "../ui/Links";
import { configName, configSettings } from "./describe";

interface Props {
  config: Config;
  labels: readonly string[];
  marks?: ReactNode;
  to: string;
}

/** A configuration as the first cell of a table row. */
export function ConfigSummary({ config, labels, marks, to }: Props) {
  return (
    <>
      <Group gap={6} miw={200} style={{ rowGap: 0 }}>
        <TextLink to={to} fw={600}>
          {configName(config)}
        </TextLink>
        {marks}
      </Group>
      <Text size="xs" c="dimmed">
        {configSettings(config)}
      </Text>
      {labels.length > 0 && (
        <Text size="xs" fs="italic" lineClamp={2} maw={320} style={{ overflowWrap: "anywhere" }}>
          {labels.join("; ")}
        </Text>
      )}
    </>
  );
}

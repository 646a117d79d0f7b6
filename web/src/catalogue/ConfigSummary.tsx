import { Anchor, Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

import type { Config } from "../api/types";
import { configName, configSettings } from "./describe";

interface Props {
  config: Config;
  labels: readonly string[];
  marks?: ReactNode;
  onOpen: () => void;
}

/** A configuration as the first cell of a table row. */
export function ConfigSummary({ config, labels, marks, onOpen }: Props) {
  return (
    <>
      <Group gap={6} miw={200} style={{ rowGap: 0 }}>
        <Anchor component="button" type="button" size="sm" fw={600} ta="left" onClick={onOpen}>
          {configName(config)}
        </Anchor>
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

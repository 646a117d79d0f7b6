import { Group, Text } from "@mantine/core";
import type { ReactNode } from "react";

import type { Title } from "../api/types";
import { TextLink } from "../ui/Links";
import { titleDetail } from "./describe";

interface Props {
  title: Title;
  labels: readonly string[];
  marks?: ReactNode;
  to: string;
}

/** A configuration as the first cell of a table row. */
export function ConfigSummary({ title, labels, marks, to }: Props) {
  return (
    <>
      <Group gap={6} miw={200} style={{ rowGap: 0 }}>
        <TextLink to={to} fw={600}>
          {title.name}
        </TextLink>
        {marks}
      </Group>
      <Text size="xs" c="dimmed">
        {titleDetail(title)}
      </Text>
      {labels.length > 0 && (
        <Text size="xs" fs="italic" lineClamp={2} maw={320} style={{ overflowWrap: "anywhere" }}>
          {labels.join("; ")}
        </Text>
      )}
    </>
  );
}

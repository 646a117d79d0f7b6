import { Stack, Text } from "@mantine/core";
import type { ReactNode } from "react";

import classes from "./ui.module.css";

interface Props {
  title: string;
  height?: number;
  children: ReactNode;
}

export function Empty({ title, height = 120, children }: Props) {
  return (
    <Stack className={classes.empty} mih={height} gap={4} align="center" justify="center" p="md">
      <Text fw={600}>{title}</Text>
      <Text size="sm" c="dimmed" ta="center" maw={460}>
        {children}
      </Text>
    </Stack>
  );
}

import { Text } from "@mantine/core";
import type { ReactNode } from "react";

/** Small print under a figure or a table. */
export function Note({ children }: { children: ReactNode }) {
  return (
    <Text size="xs" c="dimmed" maw="95ch">
      {children}
    </Text>
  );
}

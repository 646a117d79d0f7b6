import { Alert, Group } from "@mantine/core";
import type { ReactNode } from "react";

interface Props {
  color: string;
  title: string;
  action?: ReactNode;
  children: ReactNode;
}

/** A warning box at the top of a page. Its title has the text's colour, for contrast. */
export function Notice({ color, title, action, children }: Props) {
  return (
    <Alert color={color} role="note" aria-label={title} py="xs">
      <Group justify="space-between" gap="xs" mih={30}>
        <span style={{ flex: "1 1 20rem" }}>
          <b>{title}.</b> {children}
        </span>
        {action}
      </Group>
    </Alert>
  );
}

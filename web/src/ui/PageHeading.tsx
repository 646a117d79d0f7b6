import { Group, Text, Title } from "@mantine/core";
import { useDocumentTitle } from "@mantine/hooks";
import type { ReactNode } from "react";

interface Props {
  title: string;
  /** Badges beside the title. */
  marks?: ReactNode;
  actions?: ReactNode;
  /** One line on what the page is for. */
  children?: ReactNode;
}

/** A page's one h1, which also names the browser's tab. */
export function PageHeading({ title, marks, actions, children }: Props) {
  useDocumentTitle(`${title} · pqhw`);
  return (
    <Group justify="space-between" align="flex-end" gap="xs" mb="md">
      <div style={{ flex: "1 1 20rem", minWidth: 0 }}>
        <Group gap="xs">
          <Title order={1} size="h3" style={{ overflowWrap: "anywhere" }}>
            {title}
          </Title>
          {marks}
        </Group>
        {children && (
          <Text component="div" size="sm" c="dimmed" maw={900}>
            {children}
          </Text>
        )}
      </div>
      {actions && <Group gap="xs">{actions}</Group>}
    </Group>
  );
}

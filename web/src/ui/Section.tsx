import { Stack, Text, Title } from "@mantine/core";
import { type ReactNode, useId } from "react";

interface Props {
  title: string;
  note?: ReactNode;
  children?: ReactNode;
}

/** A titled part of a panel. */
export function Section({ title, note, children }: Props) {
  const id = useId();
  return (
    <Stack component="section" aria-labelledby={id} gap={6}>
      <Title id={id} order={3} size="h5">
        {title}
      </Title>
      {note && (
        <Text size="xs" c="dimmed">
          {note}
        </Text>
      )}
      {children}
    </Stack>
  );
}

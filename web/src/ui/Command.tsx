import { Button, Group, Text } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";

import classes from "./detail.module.css";

/** A shell command. One click selects it, since a page served without TLS has no clipboard. */
export function Command({ title, children }: { title: string; children: string }) {
  const clipboard = useClipboard();
  return (
    <div role="group" aria-label={title}>
      <Group justify="space-between" mb={4} wrap="nowrap">
        <Text size="sm" fw={500}>
          {title}
        </Text>
        <Button
          aria-live="polite"
          size="compact-xs"
          variant="default"
          onClick={() => clipboard.copy(children)}
        >
          {clipboard.copied ? "Copied" : clipboard.error ? "Select it to copy" : "Copy"}
        </Button>
      </Group>
      <pre className={classes.command}>
        {children
          .split(/( )/)
          .map((word, index) => (word === " " ? word : <span key={index}>{word}</span>))}
      </pre>
    </div>
  );
}

import { Button, Group, Text } from "@mantine/core";

interface Props {
  position: string;
  /** Each handler is left out if there is no page in its direction. */
  onPrevious?: () => void;
  onNext?: () => void;
}

export function Pager({ position, onPrevious, onNext }: Props) {
  if (!onPrevious && !onNext) return null;
  return (
    <Group justify="flex-end" gap="xs">
      <Text size="xs" c="dimmed" role="status">
        {position}
      </Text>
      <Button size="xs" variant="default" disabled={!onPrevious} onClick={onPrevious}>
        Previous
      </Button>
      <Button size="xs" variant="default" disabled={!onNext} onClick={onNext}>
        Next
      </Button>
    </Group>
  );
}

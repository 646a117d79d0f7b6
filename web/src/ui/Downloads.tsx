import { Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { saveFile } from "./saveFile";

export interface Download {
  title: string;
  file: string;
  make: () => Promise<Blob>;
}

/** A button for each format. `what` completes "Download ... as CSV". */
export function Downloads({ what, formats }: { what: string; formats: Download[] }) {
  const download = useMutation({
    mutationFn: async ({ file, make }: Download) => saveFile(await make(), file),
  });
  return (
    <Group gap="xs">
      {download.error && (
        <Text size="xs" c="var(--mantine-color-error)" role="alert">
          {download.error.message}
        </Text>
      )}
      <Button.Group>
        {formats.map((format) => (
          <Button
            key={format.title}
            size="compact-sm"
            fz="xs"
            variant="default"
            aria-label={`Download ${what} as ${format.title}`}
            leftSection={<span aria-hidden>↓</span>}
            loading={download.isPending && download.variables.file === format.file}
            onClick={() => download.mutate(format)}
          >
            {format.title}
          </Button>
        ))}
      </Button.Group>
    </Group>
  );
}

import { Button, Group, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { saveFile } from "../ui/saveFile";

const EXPORTS = [
  { format: "csv", title: "CSV", file: "pqhw-results.csv" },
  { format: "latex", title: "LaTeX", file: "pqhw-results.tex" },
] as const;

/** The server writes the files, so they equal those of `pqhw results`. */
export function ExportButtons() {
  const download = useMutation({
    async mutationFn({ format, file }: (typeof EXPORTS)[number]) {
      const call = api.GET("/api/v1/results", { params: { query: { format } }, parseAs: "blob" });
      saveFile(await answer(call), file);
    },
  });
  return (
    <Group gap="xs">
      {download.error && (
        <Text size="xs" c="var(--mantine-color-error)" role="alert">
          {download.error.message}
        </Text>
      )}
      {EXPORTS.map((each) => (
        <Button
          key={each.format}
          size="xs"
          variant="default"
          loading={download.isPending && download.variables === each}
          onClick={() => download.mutate(each)}
        >
          Download {each.title}
        </Button>
      ))}
    </Group>
  );
}

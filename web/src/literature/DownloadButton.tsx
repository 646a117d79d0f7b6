import { Button, Text } from "@mantine/core";
import { useMutation } from "@tanstack/react-query";

import { saveFile } from "../ui/saveFile";

interface Props {
  label: string;
  name: string;
  fetch: () => Promise<Blob>;
  disabled?: boolean;
}

export function DownloadButton({ label, name, fetch, disabled }: Props) {
  const download = useMutation({ mutationFn: fetch, onSuccess: (blob) => saveFile(blob, name) });
  return (
    <>
      <Button
        size="xs"
        variant="default"
        disabled={disabled}
        loading={download.isPending}
        onClick={() => download.mutate()}
      >
        {label}
      </Button>
      {download.error && (
        <Text size="xs" role="alert">
          {download.error.message}
        </Text>
      )}
    </>
  );
}

import { Button } from "@mantine/core";
import { useClipboard } from "@mantine/hooks";

/** A button that copies the page's address. Browsers allow that only on HTTPS and loopback. */
export function CopyLink() {
  const { copy, copied, error } = useClipboard();
  return (
    <Button size="xs" variant="default" aria-live="polite" onClick={() => copy(location.href)}>
      {error ? "Copy the address bar instead" : copied ? "Copied" : "Copy link to this view"}
    </Button>
  );
}

import { Button, Stack, TextInput } from "@mantine/core";
import { useState } from "react";

import { useEnterToken } from "./queries";

export function TokenForm({ onAccepted }: { onAccepted?: () => void }) {
  const [token, setToken] = useState("");
  const enter = useEnterToken();
  return (
    <form
      onSubmit={(event) => {
        event.preventDefault();
        enter.mutate(token.trim(), { onSuccess: onAccepted });
      }}
    >
      <Stack gap="sm">
        <TextInput
          type="password"
          label="Token"
          description="From “pqhw token create”. It is kept until this tab closes."
          autoComplete="off"
          data-autofocus
          value={token}
          onChange={(event) => setToken(event.currentTarget.value)}
          error={enter.error?.message}
        />
        <Button type="submit" loading={enter.isPending} disabled={!token.trim()}>
          Use this token
        </Button>
      </Stack>
    </form>
  );
}

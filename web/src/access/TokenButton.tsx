import { Button, Modal } from "@mantine/core";
import { useDisclosure } from "@mantine/hooks";

import { storedToken } from "../api/token";
import { forgetToken, useAccess } from "./queries";
import { TokenForm } from "./TokenForm";

/** The header's button for entering or forgetting a token. Hidden if the server needs none. */
export function TokenButton() {
  const { data: access, isError } = useAccess();
  const [opened, { open, close }] = useDisclosure();

  if (access?.token || (isError && storedToken())) {
    return (
      <Button variant="default" size="xs" maw={240} onClick={forgetToken}>
        Forget token {access?.token}
      </Button>
    );
  }
  if (!access?.scopes.includes("read") || access.scopes.includes("submit")) return null;
  return (
    <>
      <Button variant="default" size="xs" onClick={open}>
        Enter a token
      </Button>
      <Modal opened={opened} onClose={close} title="Enter a token">
        <TokenForm onAccepted={close} />
      </Modal>
    </>
  );
}

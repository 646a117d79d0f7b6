import { Container, Text } from "@mantine/core";
import type { ReactNode } from "react";

import { hasStatus } from "../api/client";
import { Loaded } from "../ui/Loaded";
import { Panel } from "../ui/Panel";
import { useAccess } from "./queries";
import { TokenForm } from "./TokenForm";

/** Shows its children to a caller who may read, and asks anyone else for a token. */
export function ReadGate({ children }: { children: ReactNode }) {
  const access = useAccess();
  if (hasStatus(access.error, 401)) return <Locked reason="Your token is unknown or revoked." />;
  return (
    <Loaded query={access} what="the dashboard" quietWhenStale>
      {({ scopes, token }) => {
        if (scopes.includes("read")) return children;
        const reason = token ? `The token ${token} may not read.` : "This server is private.";
        return <Locked reason={reason} />;
      }}
    </Loaded>
  );
}

function Locked({ reason }: { reason: string }) {
  return (
    <Container size={440} mt="10vh">
      <Panel title="A token is needed">
        <Text size="sm">{reason}</Text>
        <TokenForm />
      </Panel>
    </Container>
  );
}

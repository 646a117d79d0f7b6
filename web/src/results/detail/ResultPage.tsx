import { Alert, Badge, Button, Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";
import { useParams } from "react-router";

import { answer, api, hasStatus } from "../../api/client";
import type { Result } from "../../api/types";
import { ConfigLine } from "../../catalogue/ConfigLine";
import { configName } from "../../catalogue/describe";
import { type Catalogue, useCatalogue } from "../../catalogue/queries";
import { compareLink } from "../../compare/link";
import { VaryLink } from "../../run/VaryLink";
import { Columns } from "../../ui/Columns";
import { ButtonLink } from "../../ui/Links";
import { PageHeading } from "../../ui/PageHeading";
import { saveFile } from "../../ui/saveFile";
import { Subject } from "../../ui/Subject";
import { AreaPanel } from "./Area";
import { ModulesPanel } from "./ByModule";
import { ClockPanel } from "./Clock";
import { CostsPanel } from "./Costs";
import { Notices } from "./Notices";
import { OperationPanel } from "./Operation";
import { LogsPanel, ReproducePanel, ToolsPanel } from "./Provenance";
import { VerificationPanel } from "./Verification";

const REFRESH_MS = 2000;

export function ResultPage() {
  const id = useParams().id ?? "";
  const catalogue = useCatalogue();
  const query = useQuery({
    queryKey: ["result", id],
    queryFn: () => answer(api.GET("/api/v1/results/{id}", { params: { path: { id } } })),
    // Its figures never change, but it can become older or be withdrawn.
    refetchInterval: ({ state }) =>
      state.data && !hasStatus(state.error, 410) ? REFRESH_MS : false,
  });
  if (query.error && hasStatus(query.error, 410)) return <Withdrawn reason={query.error.message} />;
  // No figure is shown without the catalogue, which says whether it leaves out a host's time.
  return (
    <Subject query={query} noun="Result" list="/">
      {(result) => (
        <Subject query={catalogue} noun="Result" list="/" quietWhenStale>
          {(loaded) => <Details result={result} catalogue={loaded} />}
        </Subject>
      )}
    </Subject>
  );
}

function Withdrawn({ reason }: { reason: string }) {
  return (
    <>
      <PageHeading title="Withdrawn result" />
      <Alert color="red" title="Do not quote its figures">
        They were measured on a netlist that has since failed verification.
        <p style={{ marginBottom: 0, whiteSpace: "pre-wrap", overflowWrap: "anywhere" }}>
          {reason.replace("the result is withdrawn:", "The check found:")}
        </p>
      </Alert>
    </>
  );
}

function Details({ result, catalogue }: { result: Result; catalogue: Catalogue }) {
  const { config } = result;
  const target = catalogue.targets.find(({ name }) => name === config.target);
  const download = () =>
    saveFile(new Blob([JSON.stringify(result, null, 2)]), `pqhw-${result.id}.json`);
  return (
    <>
      <PageHeading
        title={configName(config)}
        marks={result.verified && <Badge color="teal">verified</Badge>}
        actions={
          <>
            <Button size="xs" variant="default" onClick={download}>
              Download JSON
            </Button>
            <ButtonLink to={compareLink([result.id])}>Compare</ButtonLink>
            <VaryLink config={config} />
          </>
        }
      >
        <ConfigLine config={config} />
      </PageHeading>
      <Stack>
        <Notices result={result} />
        <OperationPanel result={result} />
        <CostsPanel result={result} />
        <Columns>
          <Stack miw={0}>
            <AreaPanel result={result} target={target} />
            <ModulesPanel result={result} />
            {/* It goes in the shorter column. */}
            {!result.modules && <ToolsPanel result={result} />}
          </Stack>
          <Stack miw={0}>
            <ClockPanel result={result} target={target} />
            <VerificationPanel result={result} />
            {result.modules && <ToolsPanel result={result} />}
          </Stack>
        </Columns>
        <ReproducePanel result={result} />
        <LogsPanel result={result} />
      </Stack>
    </>
  );
}

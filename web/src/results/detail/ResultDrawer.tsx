import { Alert, Stack } from "@mantine/core";

import type { Result } from "../../api/types";
import { ConfigFacts } from "../../catalogue/ConfigFacts";
import { formatMoment } from "../../ui/format";
import { Loaded } from "../../ui/Loaded";
import { UrlDrawer } from "../../ui/UrlDrawer";
import { setUrlParams } from "../../ui/useUrlParams";
import { useResult } from "../queries";
import { AreaSections } from "./AreaSections";
import { CostSections } from "./CostSections";
import { ProvenanceSections } from "./ProvenanceSections";
import { TimingSections } from "./TimingSections";

export function openResult(id: string): void {
  setUrlParams({ result: id });
}

export function ResultDrawer() {
  return (
    <UrlDrawer param="result" title="Result">
      {(id) => <LoadedResult id={id} />}
    </UrlDrawer>
  );
}

function LoadedResult({ id }: { id: string }) {
  return (
    <Loaded query={useResult(id)} what="the result">
      {(result) => <ResultDetail result={result} />}
    </Loaded>
  );
}

function ResultDetail({ result }: { result: Result }) {
  return (
    <Stack gap="lg">
      {result.older && (
        <Alert color="grape" title="Older">
          The design’s RTL or the tools have changed since this was measured.
        </Alert>
      )}
      {result.does_not_fit && (
        <Alert color="grape" title="Does not fit">
          {result.does_not_fit}
        </Alert>
      )}
      <ConfigFacts
        config={result.config}
        more={{ Labels: result.labels.join("; ") || null, Stored: formatMoment(result.created_at) }}
      />
      <CostSections result={result} />
      <AreaSections result={result} />
      <TimingSections timing={result.timing} />
      <ProvenanceSections result={result} />
    </Stack>
  );
}

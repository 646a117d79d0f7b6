import { Alert, Anchor, Group, Stack } from "@mantine/core";
import { useMemo } from "react";

import type { Design } from "../api/types";
import { useCatalogue } from "../catalogue/queries";
import { useBriefs } from "../results/queries";
import { RowDownloads } from "../results/RowDownloads";
import type { Row } from "../results/rows";
import { Choice } from "../ui/Choice";
import { CopyLink } from "../ui/CopyLink";
import { Empty } from "../ui/Empty";
import { formatCount, plural } from "../ui/format";
import { TextLink } from "../ui/Links";
import { least, prefer, toggled, unique } from "../ui/lists";
import { Loaded } from "../ui/Loaded";
import { Note } from "../ui/Note";
import { PageHeading } from "../ui/PageHeading";
import { Panel } from "../ui/Panel";
import { setUrlParams, urlList, useUrlParams } from "../ui/useUrlParams";
import { ResultPicker } from "./ResultPicker";
import type { Dimension } from "./scaling";
import { ScalingPanel } from "./ScalingPanel";
import { SideBySide } from "./SideBySide";
import { Suggestions } from "./Suggestions";

const MOST_RESULTS = 1000;
const NONE: Row[] = [];

export function ComparePage() {
  const ids = urlList(useUrlParams(), "ids");
  const asked = ids.filter((id) => /^[0-9a-f]{1,64}$/.test(id));
  const chosen = useBriefs({ id: asked, limit: MOST_RESULTS }, { enabled: asked.length > 0 });
  const catalogue = useCatalogue();
  return (
    <>
      <PageHeading title="Compare" actions={<CopyLink />}>
        Results side by side, and how their designs scale with parallelism and security level.
      </PageHeading>
      <Loaded query={catalogue} what="the catalogue" height={480} quietWhenStale>
        {({ designs }) =>
          asked.length === 0 ? (
            <Comparison chosen={NONE} designs={designs} />
          ) : (
            <Loaded query={chosen} what="the results" height={480}>
              {({ rows }) => (
                <Comparison chosen={rows} designs={designs} isLoading={chosen.isPlaceholderData} />
              )}
            </Loaded>
          )
        }
      </Loaded>
    </>
  );
}

interface Props {
  chosen: Row[];
  designs: Design[];
  /** Whether `chosen` may still lack a result that was just added. */
  isLoading?: boolean;
}

function Comparison({ chosen, designs, isLoading }: Props) {
  const params = useUrlParams();
  const { ids, gone, operation, operations, rows, lacking } = useMemo(
    () => compared(chosen, params),
    [chosen, params],
  );
  const related = useRelated(rows);
  const reference = rows.find(({ result }) => result.id === params.get("reference")) ?? rows[0];
  const dimensions: Dimension[] =
    reference?.group.level === null ? ["parallelism"] : ["parallelism", "level"];
  const choose = (list: string[]) => setUrlParams({ ids: list.join(",") });
  const toggle = (id: string) => choose(toggled(ids, id));
  const without = (unwanted: string[], what: string) => (
    <Anchor
      component="button"
      inherit
      underline="always"
      onClick={() => choose(ids.filter((id) => !unwanted.includes(id)))}
    >
      {what}
    </Anchor>
  );
  return (
    <Stack>
      <Group gap="sm">
        <ResultPicker chosen={ids} onAdd={toggle} />
        {operation && operations.length > 1 && (
          <Choice
            label="Operation"
            value={operation}
            options={operations}
            onChange={(chosen) => setUrlParams({ operation: chosen })}
          />
        )}
      </Group>
      {gone.length > 0 && !isLoading && (
        <Alert color="yellow" py="xs">
          This link names {plural(gone.length, "result")} that this server has withdrawn or never
          had, or that no model has verified. {without(gone, "Drop from the link")}
        </Alert>
      )}
      {lacking.length > 0 && (
        <Alert color="yellow" py="xs">
          Not shown, for lack of {operation}: {lacking.map(({ title }) => title.name).join(", ")}.{" "}
          {without(
            lacking.map(({ id }) => id),
            "Remove",
          )}
        </Alert>
      )}
      {reference ? (
        <>
          <Panel
            title={`Side by side: ${reference.operation}`}
            actions={<RowDownloads rows={rows} reference={reference} />}
          >
            <SideBySide
              rows={rows}
              reference={reference}
              onReference={(id) => setUrlParams({ reference: id })}
              onRemove={toggle}
            />
          </Panel>
          <Loaded query={related} what="the related results" height={320}>
            {({ rows: all }) =>
              dimensions.map((dimension) => (
                <ScalingPanel
                  key={dimension}
                  dimension={dimension}
                  all={all}
                  rows={rows}
                  reference={reference}
                  designs={designs}
                />
              ))
            }
          </Loaded>
          {related.data && related.data.total > related.data.results.length && (
            <Note>
              The lines are drawn from only the newest {formatCount(related.data.results.length)} of
              these designs’ {formatCount(related.data.total)} results.
            </Note>
          )}
        </>
      ) : (
        <>
          <Empty title="Nothing to compare yet" height={200}>
            Add results above, or select them in{" "}
            <TextLink to="/explore" underline="always">
              Explore
            </TextLink>
            . One is enough to see how it scales with parallelism and security level.
          </Empty>
          <Suggestions />
        </>
      )}
    </Stack>
  );
}

/** The results from which the lines of scaling are drawn. */
function useRelated(rows: Row[]) {
  const values = (field: "design" | "scheme" | "target") =>
    unique(rows.map(({ result }) => result.config[field]));
  const filters = { design: values("design"), scheme: values("scheme"), target: values("target") };
  return useBriefs(
    { ...filters, distinct: true, limit: MOST_RESULTS },
    { enabled: rows.length > 0 },
  );
}

/** The rows that the URL asks to compare. The default operation is the one that most have. */
function compared(all: Row[], params: URLSearchParams) {
  const ids = urlList(params, "ids");
  const every = ids.flatMap((id) => all.filter(({ result }) => result.id === id));
  const byOperation = Map.groupBy(every, (row) => row.operation);
  const operations = [...byOperation.keys()];
  const commonest = least([...byOperation], ([, a], [, b]) => b.length - a.length)?.[0];
  const operation = prefer(operations, params.get("operation") ?? undefined, commonest);
  const results = unique(every.map(({ result }) => result));
  return {
    ids,
    operation,
    operations,
    rows: every.filter((row) => row.operation === operation),
    gone: ids.filter((id) => !results.some((result) => result.id === id)),
    lacking: results.filter((result) => !Object.hasOwn(result.operations, operation ?? "")),
  };
}

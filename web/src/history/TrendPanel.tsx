import { Anchor, Group, Table, Text } from "@mantine/core";
import { useMemo } from "react";

import { Chart } from "../chart/Chart";
import { ImageDownloads } from "../chart/ImageDownloads";
import { Change } from "../compare/Change";
import {
  type FigureKey,
  figureKeys,
  figureNamed,
  figureText,
  findFigure,
  has,
} from "../results/figures";
import type { Row } from "../results/rows";
import { RowTip } from "../results/RowTip";
import { Choice } from "../ui/Choice";
import { Empty } from "../ui/Empty";
import { DASH, formatMoment } from "../ui/format";
import { TextLink } from "../ui/Links";
import { naturalOrder, prefer, unique } from "../ui/lists";
import { Note } from "../ui/Note";
import { Panel } from "../ui/Panel";
import { Scroller } from "../ui/Scroller";
import { setUrlParams, useUrlParams } from "../ui/useUrlParams";
import { GateBadge } from "./GateBadge";
import { LIMIT, type Step } from "./queries";
import {
  areComparable,
  paramsOf,
  revisionName,
  revisionOf,
  rowsByStep,
  subjectOf,
  trendSpec,
} from "./trend";

const HEIGHT = 300;

export function TrendPanel({ steps, all }: { steps: Step[]; all: Row[] }) {
  const params = useUrlParams();
  const [wantedSubject, wantedFigure] = [params.get("subject"), params.get("figure")];
  const { subjects, subject, figures, figure, found, spec } = useMemo(() => {
    const ids = new Set(steps.map(({ revision }) => revision.id));
    const theirs = all.filter((row) => ids.has(revisionOf(row)));
    const subjects = unique(theirs.map(subjectOf));
    const subject = prefer(subjects, wantedSubject ?? undefined);
    const rows = theirs.filter((row) => subjectOf(row) === subject);
    const figures = figureKeys(({ key }) => rows.some(has(key)));
    const figure = figures.find((key) => key === findFigure(wantedFigure)?.key) ?? "cycles";
    const found = rowsByStep(steps, rows, figure);
    return { subjects, subject, figures, figure, found, spec: trendSpec(steps, found, figure) };
  }, [steps, all, wantedSubject, wantedFigure]);
  const label = `${figureNamed(figure).heading} by revision`;
  const describe = (id: string) => {
    const row = found.flat().find(({ result }) => id.endsWith(result.id));
    return row && <RowTip row={row} axes={[figure]} />;
  };
  return (
    <Panel
      title={label}
      actions={subject && <ImageDownloads spec={spec} what={label} name="history" />}
    >
      {subject ? (
        <>
          <Group gap="xs">
            <Choice
              size="xs"
              label="Job"
              value={subject}
              options={subjects.toSorted(naturalOrder)}
              onChange={(chosen) => setUrlParams({ subject: chosen })}
            />
            <Choice
              size="xs"
              label="Figure"
              value={figure}
              options={figures}
              describe={(key) => figureNamed(key).heading}
              onChange={(chosen) => setUrlParams({ figure: chosen })}
            />
          </Group>
          <Chart label={label} spec={spec} height={HEIGHT} describe={describe} />
        </>
      ) : (
        <Empty title="Nothing is measured on these revisions">
          A revision whose RTL is wrong has a verdict, but no figures.
        </Empty>
      )}
      <StepsTable steps={steps} found={found} figure={figure} />
      {steps.length === LIMIT && <Note>Only the last {LIMIT} revisions are shown.</Note>}
    </Panel>
  );
}

function StepsTable(props: { steps: Step[]; found: Row[][]; figure: FigureKey }) {
  const { steps, found, figure } = props;
  const before = (row: Row, place: number) =>
    found
      .slice(0, place)
      .flat()
      .findLast((each) => paramsOf(each) === paramsOf(row) && areComparable(figure, each, row));
  const lines = steps.map(({ revision, gate }, place) => (
    <Table.Tr key={place} style={{ verticalAlign: "top" }}>
      <Table.Td>{place + 1}</Table.Td>
      <Table.Td style={{ overflowWrap: "anywhere" }}>
        <Text span inherit ff="monospace">
          {revisionName(revision)}
        </Text>{" "}
        {revision.label}
        <Note>{formatMoment(revision.created_at)}</Note>
      </Table.Td>
      <Table.Td>
        <GateBadge gate={gate} />
      </Table.Td>
      <Table.Td ta="right">
        {found[place]?.length === 0 && DASH}
        {found[place]?.map((row) => {
          const base = before(row, place);
          return (
            <div key={row.result.id}>
              <TextLink to={`/results/${row.result.id}`} underline="always">
                {figureText(figure, row)}
              </TextLink>{" "}
              {base && <Change figure={figure} row={row} base={base} judged />}
              <Text size="xs" c="dimmed">
                {paramsOf(row)}
              </Text>
            </div>
          );
        })}
      </Table.Td>
      <Table.Td>
        {place > 0 && (
          <Anchor
            component="button"
            inherit
            aria-label={`Compare revision ${place + 1} with the one before`}
            onClick={() => {
              setUrlParams({ base: steps[place - 1]?.revision.id ?? null, head: revision.id });
              document.getElementById("two-revisions")?.scrollIntoView();
            }}
          >
            Compare
          </Anchor>
        )}
      </Table.Td>
    </Table.Tr>
  ));
  return (
    <Scroller label="Table of revisions" maxHeight={420}>
      <Table>
        <Table.Thead>
          <Table.Tr>
            <Table.Th>No.</Table.Th>
            <Table.Th>Revision</Table.Th>
            <Table.Th>Gate</Table.Th>
            <Table.Th ta="right">{figureNamed(figure).heading}</Table.Th>
            <Table.Th>With the one before</Table.Th>
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>{lines.toReversed()}</Table.Tbody>
      </Table>
    </Scroller>
  );
}

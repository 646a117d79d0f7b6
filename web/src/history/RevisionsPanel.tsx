import { Group } from "@mantine/core";

import { Change } from "../compare/Change";
import { useResult } from "../results/detail/queries";
import { figuresIn, valueIn } from "../results/detail/values";
import { type FigureKey, figureNamed, figuresToCompare, figureText } from "../results/figures";
import type { Row } from "../results/rows";
import { Choice } from "../ui/Choice";
import { Empty } from "../ui/Empty";
import { FigureTable } from "../ui/FigureTable";
import { TextLink } from "../ui/Links";
import { unique } from "../ui/lists";
import { Loaded } from "../ui/Loaded";
import { Note } from "../ui/Note";
import { Notice } from "../ui/Notice";
import { Panel } from "../ui/Panel";
import { Section } from "../ui/Section";
import { setUrlParams, useUrlParams } from "../ui/useUrlParams";
import { type ModuleChange, moduleChanges, type Pair, pairsOf } from "./pairs";
import type { Step } from "./queries";
import { areComparable, BUNDLED, paramsOf, revisionName } from "./trend";

/** Any two revisions, down to area by module. */
export function RevisionsPanel({ steps, all }: { steps: Step[]; all: Row[] }) {
  const params = useUrlParams();
  const ids = steps.map(({ revision }) => revision.id).toReversed();
  const head = params.get("head") ?? ids[0] ?? BUNDLED;
  const lastGate = steps.findLast(({ revision }) => revision.id === head)?.gate;
  const gated = lastGate?.base === "saved results" ? null : lastGate?.base;
  const base = params.get("base") ?? gated ?? ids.find((id) => id !== head) ?? BUNDLED;
  const pairs = pairsOf(all, base, head);
  const pair = pairs.find(({ name }) => name === params.get("pair")) ?? pairs[0];
  const name = (id: string) => {
    const step = steps.findLast(({ revision }) => revision.id === id);
    return step ? revisionName(step.revision) : id === BUNDLED ? id : `tree ${id.slice(0, 8)}`;
  };
  return (
    <Panel title="Two revisions">
      <Group gap="xs" id="two-revisions" style={{ scrollMarginTop: 120 }}>
        {Object.entries({ Base: base, Head: head }).map(([label, value]) => (
          <Choice
            key={label}
            size="xs"
            label={label}
            value={value}
            options={unique([...ids, base, head, BUNDLED])}
            describe={name}
            onChange={(chosen) => setUrlParams({ base, head, [label.toLowerCase()]: chosen })}
          />
        ))}
        {pair && (
          <Choice
            size="xs"
            label="Configuration"
            value={pair.name}
            options={pairs.map((each) => each.name)}
            onChange={(chosen) => setUrlParams({ pair: chosen })}
          />
        )}
      </Group>
      {pair ? (
        <Comparison pair={pair} />
      ) : (
        <Empty title="No job is measured on both">
          A gate with a base measures each of its checks on both revisions.
        </Empty>
      )}
    </Panel>
  );
}

function Comparison({ pair: { base, head } }: { pair: Pair }) {
  const figures = figuresToCompare([base, head]);
  const sameTools = base.result.tools === head.result.tools;
  const cell = (row: Row) => (key: FigureKey) => figureText(key, row);
  return (
    <>
      {!sameTools && (
        <Notice color="yellow" title="Other tools or steps">
          The two were not measured alike, so only their cycles are compared.
        </Notice>
      )}
      {paramsOf(base) !== paramsOf(head) && (
        <Note>
          The parameters differ: {paramsOf(base)}, then {paramsOf(head)}.
        </Note>
      )}
      <FigureTable
        label="Figures of the two revisions"
        rows={figures}
        columns={{
          Figure: (key) => figureNamed(key).heading,
          Base: cell(base),
          Head: cell(head),
          Change: (figure) =>
            areComparable(figure, base, head) && (
              <Change figure={figure} base={base} row={head} judged />
            ),
        }}
      />
      <Note>
        In full:{" "}
        <TextLink to={`/results/${base.result.id}`} underline="always">
          the base’s result
        </TextLink>{" "}
        and{" "}
        <TextLink to={`/results/${head.result.id}`} underline="always">
          the head’s
        </TextLink>
        .
      </Note>
      {sameTools && <Modules base={base.result.id} head={head.result.id} />}
    </>
  );
}

function Modules({ base, head }: { base: string; head: string }) {
  const [before, after] = [useResult(base), useResult(head)];
  const counts = figuresIn(after.data?.modules ?? []).map((figure) => {
    const text = ({ base, head }: ModuleChange) => {
      const [from, to] = [base, head].map((module) => figure.format(valueIn(module, figure)));
      return from === to ? to : <b style={{ whiteSpace: "nowrap" }}>{[from, to].join(" → ")}</b>;
    };
    return [figure.heading, text] as const;
  });
  return (
    <Section title="Area by module">
      <Loaded query={before} what="the base’s modules">
        {(former) => (
          <Loaded query={after} what="the head’s modules">
            {({ modules }) =>
              modules && former.modules ? (
                <FigureTable
                  label="Modules of the two revisions"
                  rows={moduleChanges(former.modules, modules)}
                  columns={{ Instance: ({ instance }) => instance, ...Object.fromEntries(counts) }}
                />
              ) : (
                <Note>Not measured: it needs synthesis, with by_module.</Note>
              )
            }
          </Loaded>
        )}
      </Loaded>
    </Section>
  );
}

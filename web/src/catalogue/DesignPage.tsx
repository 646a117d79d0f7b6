import { Badge, Stack, Text } from "@mantine/core";
import { useParams } from "react-router";

import type { Design } from "../api/types";
import { runPath } from "../run/draft";
import { Facts } from "../ui/Facts";
import { ButtonLink } from "../ui/Links";
import { Note } from "../ui/Note";
import { PageHeading } from "../ui/PageHeading";
import { Panel } from "../ui/Panel";
import { Scroller } from "../ui/Scroller";
import { Missing, Subject } from "../ui/Subject";
import classes from "./catalogue.module.css";
import { HostTime } from "./HostTime";
import { resultsPath } from "./links";
import { NotVerified } from "./NotVerified";
import { Parameters } from "./Parameters";
import { type Catalogue, setsOf, useCatalogue } from "./queries";
import { kindOf, SCOPES } from "./scopes";
import { Sets } from "./Sets";

const PLACE = { noun: "Design", list: "/designs" };

export function DesignPage() {
  const { name } = useParams();
  return (
    <Subject query={useCatalogue()} {...PLACE}>
      {(catalogue) => {
        const design = catalogue.designs.find((each) => each.name === name);
        return design ? <Details design={design} catalogue={catalogue} /> : <Missing {...PLACE} />;
      }}
    </Subject>
  );
}

function Details({ design, catalogue }: { design: Design; catalogue: Catalogue }) {
  const sets = setsOf(catalogue, design);
  const { scheme, level } = sets[0] ?? {};
  return (
    <>
      <PageHeading
        title={design.title}
        marks={<Badge>{SCOPES[kindOf(design)].name}</Badge>}
        actions={
          <>
            <ButtonLink to={resultsPath({ design: design.name })}>See its results</ButtonLink>
            <ButtonLink to={runPath({ scheme, level, design: design.name })} variant="filled">
              Run it
            </ButtonLink>
          </>
        }
      />
      <Stack>
        {design.scope === null && <NotVerified />}
        <HostTime design={design.name} />
        <div className={classes.overview}>
          <Panel title="What it computes">
            <Text size="sm">{design.summary}</Text>
            <Facts
              facts={{
                Name: design.name,
                Operations: design.operations.join(", ") || null,
                Units: design.units.join(", ") || null,
                "RTL fingerprint": design.rtl.slice(0, 16),
              }}
              definitions={{
                Operations: "All that the design has. A set or a parameter may leave some out.",
                Units:
                  "The parts that report when they compute. Each has a row in a result’s schedule.",
                "RTL fingerprint":
                  "The start of the digest of its sources, as in a current result.",
              }}
            />
          </Panel>
          <Panel title="Block diagram">
            {design.diagram ? (
              <Scroller label="Diagram">
                <pre
                  className={classes.diagram}
                  role="img"
                  aria-label={`${design.title}, in blocks`}
                >
                  {design.diagram}
                </pre>
              </Scroller>
            ) : (
              <Note>The design’s README.md has no diagram in a fenced block.</Note>
            )}
          </Panel>
        </div>
        <Parameters design={design} />
        <Sets design={design} sets={sets} />
      </Stack>
    </>
  );
}

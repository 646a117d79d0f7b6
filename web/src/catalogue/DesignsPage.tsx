import { Group, Stack, Text, Title } from "@mantine/core";

import type { Design } from "../api/types";
import { Facts } from "../ui/Facts";
import { plural } from "../ui/format";
import { TextLink } from "../ui/Links";
import { unique } from "../ui/lists";
import { Loaded } from "../ui/Loaded";
import { PageHeading } from "../ui/PageHeading";
import { Panel } from "../ui/Panel";
import classes from "./catalogue.module.css";
import { designPath } from "./links";
import { type Catalogue, setsOf, useCatalogue } from "./queries";
import { kindOf, SCOPES } from "./scopes";

export function DesignsPage() {
  return (
    <>
      <PageHeading title="Designs">
        The cores that this server can verify and measure, by kind of circuit.
      </PageHeading>
      <Loaded query={useCatalogue()} what="the catalogue" height={420} quietWhenStale>
        {(catalogue) => <Shelves catalogue={catalogue} />}
      </Loaded>
    </>
  );
}

function Shelves({ catalogue }: { catalogue: Catalogue }) {
  const byScope = Map.groupBy(catalogue.designs, (design): string => kindOf(design));
  return (
    <Stack>
      {Object.entries(SCOPES)
        .filter(([scope]) => byScope.has(scope))
        .map(([scope, { heading }]) => (
          <Panel key={scope} title={heading}>
            {byScope.get(scope)?.map((design) => (
              <Entry key={design.name} design={design} catalogue={catalogue} />
            ))}
          </Panel>
        ))}
    </Stack>
  );
}

function Entry({ design, catalogue }: { design: Design; catalogue: Catalogue }) {
  const schemes = unique(setsOf(catalogue, design).map(({ scheme }) => scheme));
  const main = design.parallelism === null ? undefined : design.params[design.parallelism];
  return (
    <article className={classes.entry}>
      <div>
        <Group align="baseline" gap="xs">
          <Title order={3} size="h5">
            <TextLink to={designPath(design.name)}>{design.title}</TextLink>
          </Title>
          <Text size="xs" c="dimmed" ff="monospace">
            {design.name}
          </Text>
        </Group>
        <Text size="sm">{design.summary}</Text>
      </div>
      <Facts
        facts={{
          Schemes: `${schemes.join(", ")} (${plural(design.sets.length, "set")})`,
          Operations: design.operations.join(", ") || null,
          Parallelism: main && `${design.parallelism ?? ""} = ${main.values.join(", ")}`,
        }}
      />
    </article>
  );
}

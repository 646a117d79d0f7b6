import { Group } from "@mantine/core";

import type { Design, ParameterSet } from "../api/types";
import { runPath } from "../run/draft";
import { FigureTable } from "../ui/FigureTable";
import { DASH, formatCount } from "../ui/format";
import { TextLink } from "../ui/Links";
import { unique } from "../ui/lists";
import { Note } from "../ui/Note";
import { Panel } from "../ui/Panel";
import { resultsPath } from "./links";

type Sizes = ParameterSet["sizes"][number];

const SIZES = {
  "Public key": "public_key",
  "Secret key": "secret_key",
  Ciphertext: "ciphertext",
  "Shared secret": "shared_secret",
  Signature: "signature",
} as const;

/** A row for each set, with a line for each revision of its scheme. */
export function Sets({ design, sets }: { design: Design; sets: ParameterSet[] }) {
  const all = sets.flatMap(({ scheme, sizes }) => sizes.map((each) => ({ scheme, ...each })));
  const lines = (text: (sizes: Sizes) => string) => (set: ParameterSet) =>
    set.sizes.map((sizes) => <div key={sizes.revision}>{text(sizes)}</div>);
  const sizeColumns = Object.entries(SIZES)
    .filter(([, key]) => all.some((sizes) => sizes[key] !== null))
    .map(([heading, key]) => [heading, lines((sizes) => formatCount(sizes[key]))] as const);
  return (
    <Panel title="Parameter sets" actions={all.length > 0 && <Note>Sizes in bytes</Note>}>
      <FigureTable
        label="Table of sets"
        rows={sets}
        columns={{
          Set: ({ name }) => <b style={{ whiteSpace: "nowrap" }}>{name}</b>,
          "NIST level": ({ level }) => level ?? DASH,
          ...(all.length > 0 && { Revision: lines(({ revision }) => revision) }),
          ...Object.fromEntries(sizeColumns),
          Open: (set) => <SetLinks design={design.name} set={set} />,
        }}
      />
      {all.length > 0 && (
        <div>
          <Note>The sizes are the scheme’s, whatever part of it the design computes.</Note>
          {[...Map.groupBy(all, ({ source }) => source)].map(([source, cited]) => (
            <Note key={source}>
              {unique(cited.map(({ scheme }) => scheme)).join(", ")}: {source}.
            </Note>
          ))}
        </div>
      )}
    </Panel>
  );
}

function SetLinks({ design, set: { name, scheme, level } }: { design: string; set: ParameterSet }) {
  return (
    <Group gap="sm" justify="flex-end" wrap="nowrap">
      <TextLink to={resultsPath({ design, set: name })} aria-label={`Results of ${name}`}>
        Results
      </TextLink>
      <TextLink to={runPath({ scheme, level, design, set: name })} aria-label={`Run ${name}`}>
        Run
      </TextLink>
    </Group>
  );
}

import { Stack } from "@mantine/core";
import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { PUBLISHED } from "../literature/queries";
import { asLists, matches, RowFilters, useChosen } from "../literature/RowFilters";
import { usePage } from "../literature/usePage";
import { Downloads } from "../ui/Downloads";
import { Empty } from "../ui/Empty";
import { plural } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { PageHeading } from "../ui/PageHeading";
import { Panel } from "../ui/Panel";
import { EntriesTable } from "./EntriesTable";
import { Overview } from "./Overview";
import type { Entry, Scoreboard } from "./summary";

const FILTERS = ["source", "table", "scheme", "level", "operation"] as const;
const PAGE_SIZE = 20;
const PATH = "/api/v1/scoreboard";

export function ScoreboardPage() {
  const board = useQuery({
    queryKey: [PUBLISHED, "scoreboard"],
    queryFn: () => answer(api.GET(PATH)) as Promise<Scoreboard>,
  });
  return (
    <>
      <PageHeading title="Scoreboard">
        Our closest configuration and our best one beside each published FPGA result. A ratio is
        ours over theirs, so below 1 is a win. {board.data?.note}
      </PageHeading>
      <Loaded query={board} what="the scoreboard" height={480}>
        {({ items }) => <Board all={items} />}
      </Loaded>
    </>
  );
}

function Board({ all }: { all: readonly Entry[] }) {
  const chosen = useChosen(FILTERS);
  const entries = all.filter(({ published }) => matches(published, chosen));
  const { shown, pager } = usePage(entries, PAGE_SIZE);
  const fetch = (format: "json" | "csv" | "latex") => () =>
    answer(api.GET(PATH, { params: { query: { ...asLists(chosen), format } }, parseAs: "blob" }));
  const formats = [
    { title: "CSV", file: "pqhw-scoreboard.csv", make: fetch("csv") },
    { title: "JSON", file: "pqhw-scoreboard.json", make: fetch("json") },
    { title: "LaTeX", file: "pqhw-scoreboard.tex", make: fetch("latex") },
  ];
  const exports = <Downloads what="the scoreboard" formats={formats} />;
  return (
    <Stack>
      <RowFilters names={FILTERS} rows={all.map(({ published }) => published)} />
      {entries.length ? (
        <>
          <Overview entries={entries} />
          <Panel title={plural(entries.length, "published result")} actions={exports}>
            <EntriesTable entries={shown} />
            {pager}
          </Panel>
        </>
      ) : (
        <Empty title="No published FPGA result matches">Clear a filter to see more.</Empty>
      )}
    </Stack>
  );
}

import { Button, Stack } from "@mantine/core";
import { usePrefetchQuery } from "@tanstack/react-query";
import { useMemo } from "react";

import { type Catalogue, useCatalogue } from "../catalogue/queries";
import { plotlyQuery } from "../chart/plotly";
import { useRows } from "../results/queries";
import type { Row } from "../results/rows";
import { CopyLink } from "../ui/CopyLink";
import { Empty } from "../ui/Empty";
import { TextLink } from "../ui/Links";
import { Loaded } from "../ui/Loaded";
import { PageHeading } from "../ui/PageHeading";
import { BudgetPanel } from "./BudgetPanel";
import classes from "./explore.module.css";
import { FiltersPanel } from "./FiltersPanel";
import { LinkedViews } from "./LinkedViews";
import { select } from "./selection";
import { useView } from "./useView";
import { clearFilters } from "./view";
import { WinnersPanel } from "./WinnersPanel";

const HEIGHT = 560;

export function ExplorePage() {
  usePrefetchQuery(plotlyQuery);
  const rows = useRows();
  const catalogue = useCatalogue();
  return (
    <>
      <PageHeading title="Explore" actions={<CopyLink />} />
      <Loaded query={rows} what="the results" height={HEIGHT}>
        {(all) =>
          all.length === 0 ? (
            <Empty title="No results yet" height={HEIGHT}>
              A point appears here as soon as a job has ended and its outputs were verified.{" "}
              <TextLink to="/run" underline="always">
                Run a design
              </TextLink>
            </Empty>
          ) : (
            <Loaded query={catalogue} what="the catalogue" height={HEIGHT} quietWhenStale>
              {(loaded) => (
                <Explorer all={all} catalogue={loaded} fresh={rows.isFetchedAfterMount} />
              )}
            </Loaded>
          )
        }
      </Loaded>
    </>
  );
}

function Explorer(props: { all: Row[]; catalogue: Catalogue; fresh: boolean }) {
  const {
    all,
    catalogue: { designs, targets },
    fresh,
  } = props;
  const view = useView(all, fresh);
  // Uploaded revisions of bundled designs are hidden by default, since each pull request would add
  // a copy of every point. A design that exists only as an upload is always shown.
  const settled = useMemo(() => {
    const served = new Set(designs.map(({ name }) => name));
    return all.filter(({ result: { config } }) => !(config.revision && served.has(config.design)));
  }, [all, designs]);
  const rows = view.revisions || settled.length === 0 ? all : settled;
  const selection = useMemo(() => select(rows, view, targets), [rows, view, targets]);

  return (
    <div className={classes.page}>
      <div className={classes.side}>
        <FiltersPanel
          all={rows}
          anyRevisions={settled.length > 0 && settled.length < all.length}
          view={view}
          selection={selection}
        />
        {selection && <BudgetPanel view={view} selection={selection} />}
      </div>
      <Stack miw={0}>
        {selection && selection.shown.length + selection.overBudget.length > 0 ? (
          <>
            <WinnersPanel selection={selection} />
            <LinkedViews all={all} view={view} selection={selection} />
          </>
        ) : (
          <Empty title="No result passes these filters" height={HEIGHT}>
            <Button mt="xs" size="xs" variant="default" onClick={() => clearFilters(view)}>
              Clear the filters
            </Button>
          </Empty>
        )}
      </Stack>
    </div>
  );
}

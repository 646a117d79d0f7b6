import { useCatalogue } from "../catalogue/queries";
import { Overview } from "../pages/Overview";
import { Loaded } from "../ui/Loaded";
import { PageHeading } from "../ui/PageHeading";

export function ExplorePage() {
  return (
    <>
      <PageHeading title="Explore" />
      <Loaded query={useCatalogue()} what="the catalogue" height={480} quietWhenStale>
        {(catalogue) => <Overview catalogue={catalogue} />}
      </Loaded>
    </>
  );
}

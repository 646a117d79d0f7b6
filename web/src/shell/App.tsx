import { Container } from "@mantine/core";

import { ReadGate } from "../access/ReadGate";
import { useCatalogue } from "../catalogue/queries";
import { JobDrawer } from "../jobs/JobDrawer";
import { Overview } from "../pages/Overview";
import { ResultDrawer } from "../results/detail/ResultDrawer";
import { Loaded } from "../ui/Loaded";
import { Header } from "./Header";

export function App() {
  return (
    <Container size={1600} pb="xl">
      <Header />
      <main>
        <ReadGate>
          <Page />
          <JobDrawer />
          <ResultDrawer />
        </ReadGate>
      </main>
    </Container>
  );
}

function Page() {
  return (
    <Loaded query={useCatalogue()} what="the catalogue" height={480} quietWhenStale>
      {(catalogue) => <Overview catalogue={catalogue} />}
    </Loaded>
  );
}

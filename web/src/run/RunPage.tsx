import { PageHeading } from "../ui/PageHeading";

export function RunPage() {
  return <PageHeading title="Run" />;
}

import { PageHeading } from "../ui/PageHeading";

export function JobsPage() {
  return <PageHeading title="Jobs" />;
}

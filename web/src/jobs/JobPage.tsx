import { PageHeading } from "../ui/PageHeading";

export function JobPage() {
  return <PageHeading title="Job" />;
}

import { PageHeading } from "../ui/PageHeading";

export function ComparePage() {
  return <PageHeading title="Compare" />;
}

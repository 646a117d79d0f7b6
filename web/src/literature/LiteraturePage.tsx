import { PageHeading } from "../ui/PageHeading";

export function LiteraturePage() {
  return <PageHeading title="Literature" />;
}

import { PageHeading } from "../../ui/PageHeading";

export function ResultPage() {
  return <PageHeading title="Result" />;
}

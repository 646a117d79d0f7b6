import { PageHeading } from "../ui/PageHeading";

export function DesignPage() {
  return <PageHeading title="Design" />;
}

import { PageHeading } from "../ui/PageHeading";

export function DesignsPage() {
  return <PageHeading title="Designs" />;
}

import { PageHeading } from "../ui/PageHeading";

export function ScoreboardPage() {
  return <PageHeading title="Scoreboard" />;
}

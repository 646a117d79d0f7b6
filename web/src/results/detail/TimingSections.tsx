import type { Timing } from "../../api/types";
import { Facts } from "../../ui/Facts";
import { formatReal, plural } from "../../ui/format";
import { Section } from "../../ui/Section";

export function TimingSections({ timing }: { timing: Timing | null }) {
  if (!timing) return <Section title="Clock" note="Not measured: the design was not routed." />;
  const path = timing.critical_path;
  const range = `${formatReal(timing.fmax_min_mhz)} to ${formatReal(timing.fmax_max_mhz)} MHz`;
  return (
    <>
      <Section title="Clock" note="After routing. It moves with the placer’s seed.">
        <Facts
          facts={
            timing.seeds === 1
              ? { "One seed": `${formatReal(timing.fmax_mhz)} MHz` }
              : {
                  [`Median of ${plural(timing.seeds, "seed")}`]: `${formatReal(timing.fmax_mhz)} MHz`,
                  Range: range,
                  "By seed": `${timing.fmax_by_seed_mhz.map(formatReal).join(", ")} MHz`,
                }
          }
        />
      </Section>
      <Section title="Critical path" note={`Of seed ${path.seed}.`}>
        <Facts
          facts={{
            From: path.start,
            Through: path.through.join(" → ") || null,
            To: path.end,
            Logic: `${formatReal(path.logic_ns)} ns`,
            Routing: `${formatReal(path.routing_ns)} ns`,
          }}
        />
      </Section>
    </>
  );
}

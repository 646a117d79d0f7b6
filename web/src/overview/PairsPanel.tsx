import { Badge, Text } from "@mantine/core";

import { figureNamed, inSentence } from "../results/figures";
import shared from "../results/results.module.css";
import { CapField } from "../ui/CapField";
import { Empty } from "../ui/Empty";
import { formatCount, plural } from "../ui/format";
import { Note } from "../ui/Note";
import { Panel } from "../ui/Panel";
import { Scroller } from "../ui/Scroller";
import { Share } from "../ui/Share";
import { setUrlParams } from "../ui/useUrlParams";
import { CoreName } from "./CoreName";
import classes from "./overview.module.css";
import { CAP, type Overview, type Pair } from "./queries";
import { superlative, unitOf } from "./words";

export function PairsPanel({ overview, params }: { overview: Overview; params: URLSearchParams }) {
  const { resources, cap_errors, pairs } = overview.budget;
  const title = (name: string) => {
    const [{ heading }, unit] = [figureNamed(name), unitOf(name, overview)];
    return unit ? `${heading} (${unit})` : heading;
  };
  const capacity: Record<string, number | undefined> = { ...overview.target.capacity };
  return (
    <Panel title="Which KEM and signature fit together?">
      <Text size="sm" role="status">
        {verdict(overview)}
      </Text>
      <div className={classes.caps} role="group" aria-label="Budget">
        {resources.map((name) => (
          <CapField
            key={name}
            label={`Limit on ${inSentence(title(name))}`}
            text={params.get(CAP + name) ?? ""}
            isUnread={name in cap_errors}
            placeholder={capacity[name] ? `All ${formatCount(capacity[name])}` : undefined}
            onType={(text, options) => setUrlParams({ [CAP + name]: text }, options)}
          />
        ))}
      </div>
      {pairs.length === 0 ? (
        <Empty title="No pair to add up">
          That needs the area of one KEM and of one signature on this target. Measure them above.
        </Empty>
      ) : (
        <Scroller label="Table of pairs">
          <table className={`${shared.table ?? ""} ${classes.table ?? ""}`}>
            <thead>
              <tr>
                <th scope="col" data-text>
                  Together
                </th>
                {["KEM", "Signature", ...resources.map(title)].map((heading, place) => (
                  <th key={heading} scope="col" data-text={place < 2 ? "" : undefined}>
                    {heading}
                  </th>
                ))}
              </tr>
            </thead>
            <tbody>
              {pairs.map((pair) => (
                <PairRow
                  key={pair.kem.core.result_id + pair.signature.core.result_id}
                  pair={pair}
                  budget={overview.budget}
                />
              ))}
            </tbody>
          </table>
        </Scroller>
      )}
      <Note>
        Each row has the two configurations with the {superlative(overview.best)} that fit, or else
        the two that come closest. Their resources are added up, with any processor’s memory. They
        were not built together, so they share no hash core, and a nearly full part may lower the
        clock or fail to route.
      </Note>
    </Panel>
  );
}

function verdict({ budget: { pairs, caps }, target }: Overview): string {
  if (Object.keys(caps).length === 0) return "This target is no particular part. Type a limit.";
  const within = target.capacity ? `${target.name}, within any limits below` : "the limits below";
  if (pairs.length === 0) return `The budget is ${within}.`;
  const fitting = pairs.filter(({ fits }) => fits).length;
  const verb = fitting === 1 ? "fits" : "fit";
  return `${formatCount(fitting)} of ${plural(pairs.length, "measured pair")} ${verb} ${within}.`;
}

function PairRow({ pair, budget }: { pair: Pair; budget: Overview["budget"] }) {
  const { kem, signature, uses, fits, over, nearly_full } = pair;
  const short = over.map((name) => inSentence(figureNamed(name).heading)).join(", ");
  return (
    <tr>
      <td data-text="wrap">
        {fits === null ? (
          <small>no limit</small>
        ) : (
          <Badge color={fits ? "teal" : "red"}>{fits ? "Fits" : "Does not fit"}</Badge>
        )}
        {short && <small>over in {short}</small>}
        {fits && nearly_full && <small>nearly full</small>}
      </td>
      {[kem, signature].map(({ name, core }) => (
        <td key={core.result_id} data-text="wrap">
          <CoreName name={name} to={`/results/${core.result_id}`} {...core.config} core={core} />
        </td>
      ))}
      {budget.resources.map((name) => {
        const [used = 0, cap] = [uses[name], budget.caps[name]];
        return (
          <td key={name}>
            {formatCount(used)}
            <small>{cap ? <Share part={used} whole={cap} /> : null}</small>
          </td>
        );
      })}
    </tr>
  );
}

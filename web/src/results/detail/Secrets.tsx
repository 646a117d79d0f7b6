import type { Result } from "../../api/types";
import { Facts } from "../../ui/Facts";
import { plural } from "../../ui/format";
import { Note } from "../../ui/Note";
import { Section } from "../../ui/Section";

type Verification = Result["verification"];
type SecretsChecks = NonNullable<Verification["secrets_checks"]>;

/** The checks of the output port, and those of a design that declares secrets. */
export function SecretsSection({ verification }: { verification: Verification }) {
  const { port_check: port, secrets_checks: secrets } = verification;
  return (
    <Section title="Secrets">
      <Facts facts={{ "Output port": portWords(port), ...(secrets && secretsFacts(secrets)) }} />
      <Note>
        {secrets
          ? "These checks are simulations of the RTL. They show nothing about power or fault attacks."
          : "The design does not declare secrets, so malformed calls, resets in mid-call and wiping were not checked."}
      </Note>
    </Section>
  );
}

function portWords(port: Verification["port_check"]) {
  if (!port) return "Not checked.";
  if (port.zero_outside_beats) return "tdata is zero outside tvalid and tkeep in every cycle.";
  return (
    <>
      <b>tdata is not zero outside tvalid and tkeep.</b> First seen in {port.first_fault}.
    </>
  );
}

function secretsFacts({ refused_calls: refused, resets, wipe }: SecretsChecks) {
  return {
    Refusals:
      refused > 0
        ? `It refused ${plural(refused, "malformed call")}, and the call after each was right.`
        : "Not checked: its driver describes no malformed calls.",
    Resets: `The call after each of ${plural(resets, "reset")} in mid-call was right.`,
    Wipe: wipe
      ? `It takes ${plural(wipe.cycles, "cycle")}, and left the same state after ${plural(wipe.comparisons, "pair")} of calls with different data.`
      : "Not offered, so secrets stay in the core after a call.",
  };
}

import type { Result } from "../../api/types";
import { Facts } from "../../ui/Facts";
import { plural } from "../../ui/format";
import { Section } from "../../ui/Section";

export function ProvenanceSections({ result }: { result: Result }) {
  const { verification, tools, fingerprints } = result;
  const calls = plural(verification.calls, "test call");
  return (
    <>
      <Section title="Verification">
        <Facts
          facts={{
            RTL: result.verified ? `Equal to the reference model in ${calls}` : "Not verified",
            Passes: verification.passes.join(", "),
            Netlist: verification.netlist
              ? `Passed the same calls, in ${verification.netlist} cells`
              : "Not simulated",
          }}
        />
      </Section>
      <Section title="Tools">
        <Facts
          facts={{
            Verilator: tools.verilator,
            Yosys: tools.yosys,
            nextpnr: tools.nextpnr,
            "RTL fingerprint": fingerprints.rtl,
            "Tools fingerprint": fingerprints.tools,
            "Result id": result.id,
          }}
        />
      </Section>
    </>
  );
}

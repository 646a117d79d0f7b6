import { Notice } from "../ui/Notice";
import { useDesign } from "./queries";

/** Warns that a co-design's figures leave out the host's time. Put it beside any such figures. */
export function HostTime({ design, scope }: { design: string; scope?: string | null }) {
  const known = useDesign(design);
  if ((scope ?? known?.scope) !== "codesign") return null;
  return (
    <Notice color="yellow" title="The host’s time is left out">
      This is a co-design: software on a host drives the circuit. Cycles, latency and their products
      count only the circuit and its transfers, and the area holds no processor. A whole operation
      takes longer, so do not rank these figures against a complete core’s.
    </Notice>
  );
}

import type { Config } from "../api/types";
import { useDesign } from "../catalogue/queries";
import { ButtonLink } from "../ui/Links";
import { variationPath } from "./draft";

/** Opens the form with this configuration in it. Absent once the design is gone. */
export function VaryLink({ config }: { config: Config }) {
  const design = useDesign(config.design);
  if (!design) return null;
  return <ButtonLink to={variationPath(config, design.parallelism)}>Run a variation</ButtonLink>;
}

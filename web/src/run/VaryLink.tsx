import type { Config } from "../api/types";
import { useDesign } from "../catalogue/queries";
import { ButtonLink } from "../ui/Links";
import { variationPath } from "./draft";

/** A link to the form with this configuration in it. Hidden if the design no longer exists. */
export function VaryLink({ config }: { config: Config }) {
  const design = useDesign(config.design);
  if (!design) return null;
  return <ButtonLink to={variationPath(config, design.parallelism)}>Run a variation</ButtonLink>;
}

import type { Config } from "../api/types";
import { TextLink } from "../ui/Links";
import { configSettings } from "./describe";
import { designPath } from "./links";
import { useDesign } from "./queries";

/** What a configuration's name leaves out, under a page's heading. */
export function ConfigLine({ config }: { config: Config }) {
  const design = useDesign(config.design);
  const parts = [
    config.level !== null && `level ${config.level}`,
    configSettings(config),
    `${config.target}, until ${config.until}`,
  ];
  return (
    <>
      {design && (
        <>
          <TextLink to={designPath(design.name)} underline="always">
            {design.title}
          </TextLink>
          {" · "}
        </>
      )}
      {parts.filter(Boolean).join(" · ")}
    </>
  );
}

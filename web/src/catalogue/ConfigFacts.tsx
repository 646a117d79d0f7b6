import type { ReactNode } from "react";

import type { Config } from "../api/types";
import { Facts } from "../ui/Facts";
import { configSettings } from "./describe";

export function ConfigFacts({ config, more }: { config: Config; more: Record<string, ReactNode> }) {
  const level = config.level === null ? "" : `, level ${config.level}`;
  return (
    <Facts
      facts={{
        Design: config.design,
        Set: `${config.set} (${config.scheme}${level})`,
        Settings: configSettings(config) || null,
        Target: `${config.target}, until ${config.until}`,
        ...more,
      }}
    />
  );
}

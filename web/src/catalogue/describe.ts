/** A configuration in words. */

import type { Config } from "../api/types";

export function configName(config: Config): string {
  return `${config.design} · ${config.set}`;
}

/** The parameters, and the options that set it apart from a plain run. */
export function configSettings(config: Config): string {
  const params = Object.entries(config.params).map(([name, value]) => `${name}=${String(value)}`);
  const options = [
    config.dsp && "DSP allowed",
    config.seeds > 1 && `${config.seeds} seeds`,
    config.verify_netlist && "netlist check",
  ];
  return [params.sort().join(" "), ...options].filter(Boolean).join(" · ");
}

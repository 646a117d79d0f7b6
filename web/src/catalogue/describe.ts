/** A configuration in words. */

import type { Config } from "../api/types";

export function configName(config: Config): string {
  return `${config.design} · ${config.set}`;
}

/** Each as `name=value`, in the order of their names. */
export function assignments(params: Config["params"]): string[] {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${String(value)}`)
    .sort();
}

/** The parameters, and the options that set it apart from a plain run. */
export function configSettings(config: Config): string {
  const options = [
    config.dsp && "DSP allowed",
    config.seeds > 1 && `${config.seeds} seeds`,
    config.verify_netlist && "netlist check",
  ];
  return [assignments(config.params).join(" "), ...options].filter(Boolean).join(" · ");
}

/** Layout of a configuration's title, whose words come from the server. */

import type { Config, Title } from "../api/types";

/** What a title says after its name, for a second line. */
export function titleDetail({ settings, checks }: Title): string {
  return [settings, checks].filter(Boolean).join(" · ");
}

/** Writes parameters as `name=value`, in the order of their names. */
export function assignments(params: Config["params"]): string[] {
  return Object.entries(params)
    .map(([name, value]) => `${name}=${String(value)}`)
    .sort();
}

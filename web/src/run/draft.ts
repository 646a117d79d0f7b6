/**
 * The form's state is the query string, with the API's names and one entry for each value:
 * `?scheme=ntru&level=1&level=3&params.lanes=2`. A field without a value has the server's default.
 */

import type { Config, Scalar, SweepRequest } from "../api/types";

export const PARAM = "params.";

const LISTS = [
  ...["scheme", "level", "parallelism", "design", "set"],
  ...["target", "until", "dsp", "by_module", "verify_netlist"],
];

export function runPath(values: Record<string, Scalar | null | undefined>): string {
  const given = Object.entries(values).filter(([, value]) => value != null);
  const query = new URLSearchParams(given.map(([name, value]) => [name, String(value)]));
  return `/run?${query.toString()}`;
}

/** The form with exactly this configuration in it. */
export function variationPath({ params, ...config }: Config, mainParam?: string | null): string {
  const others = Object.entries(params).filter(([name]) => name !== mainParam);
  return runPath({
    ...config,
    parallelism: mainParam ? config.parallelism : null,
    ...Object.fromEntries(others.map(([name, value]) => [PARAM + name, value])),
    revision: null,
    label: null,
  });
}

export function withValues(draft: URLSearchParams, name: string, values: readonly string[]) {
  const changed = new URLSearchParams(draft);
  changed.delete(name);
  for (const value of values) changed.append(name, value);
  return changed;
}

export function namesSubject(draft: URLSearchParams): boolean {
  return ["scheme", "design", "set"].some((name) => draft.has(name));
}

/** The server reads every value, so that one typed into the address is refused, not dropped. */
export function sweepRequest(draft: URLSearchParams): SweepRequest {
  const fields = (names: string[], prefix = "") =>
    Object.fromEntries(
      names
        .filter((name) => draft.has(name) && name.startsWith(prefix))
        .map((name) => [name.slice(prefix.length), oneOrList(draft.getAll(name))]),
    );
  const params = fields([...draft.keys()], PARAM);
  const seeds = draft.get("seeds")?.match(/[^\s,;]+/g);
  const label = draft.get("label");
  return {
    ...fields(LISTS),
    ...(Object.keys(params).length > 0 && { params }),
    ...(seeds && { seeds: oneOrList(seeds) }),
    ...(label && { label }),
  } as SweepRequest;
}

function oneOrList(texts: string[]): Scalar | Scalar[] {
  const values = texts.map((text) => {
    if (text === "true" || text === "false") return text === "true";
    return /^\d{1,9}$/.test(text) ? Number(text) : text;
  });
  return values.length === 1 && values[0] !== undefined ? values[0] : values;
}

/** Commands for a POSIX shell. */

import type { Config } from "../api/types";
import { assignments } from "../catalogue/describe";

export function quoted(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** Every field that a figure depends on, so that a later change of a default changes nothing. */
export function exactRequest(config: Config) {
  const { design, set, params, target, until, seeds, dsp, by_module, verify_netlist } = config;
  const tree = config.revision ? { revision: config.revision } : {};
  return { design, set, params, target, until, seeds, dsp, by_module, verify_netlist, ...tree };
}

export function runCommand(config: Config): string {
  const synthesis = [
    config.dsp ? "--dsp" : "--no-dsp",
    config.by_module ? "--by-module" : "--no-by-module",
    ...(config.verify_netlist ? ["--verify-netlist"] : []),
  ];
  const words = [
    ...["pqhw", "run", config.design, "--set", config.set],
    ...assignments(config.params).flatMap((each) => ["-p", each]),
    ...["--target", config.target, "--until", config.until],
    ...(config.until === "route" ? ["--seeds", String(config.seeds)] : []),
    ...(config.until === "simulate" ? (config.dsp ? ["--dsp"] : []) : synthesis),
    ...(config.revision ? ["--rtl", "YOUR_TREE"] : []),
  ];
  return words.map(quoted).join(" ");
}

export function curlCommand(url: string, body: object, needsToken: boolean): string {
  const token = needsToken ? ` -H "Authorization: Bearer $PQHW_TOKEN"` : "";
  // One line, with spaces at which it can wrap. A string's own line breaks are escaped.
  const json = JSON.stringify(body, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  return `curl -sS ${quoted(url)}${token} -d ${quoted(json)}`;
}

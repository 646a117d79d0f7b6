/** `curl` commands for a POSIX shell. */

import type { Config } from "../api/types";

export function quoted(word: string): string {
  return /^[\w@%+:,./-][\w@%+=:,./-]*$/.test(word) ? word : `'${word.replaceAll("'", `'\\''`)}'`;
}

/** The request for exactly this configuration, without its label and its empty fields. */
export function exactRequest(config: Config) {
  const given = Object.entries(config).filter(
    ([name, value]) => value !== null && name !== "label",
  );
  return Object.fromEntries(given);
}

export function curlCommand(url: string, body: object, needsToken: boolean): string {
  const token = needsToken ? ` -H "Authorization: Bearer $PQHW_TOKEN"` : "";
  // One line, with spaces at which it can wrap. A string's own line breaks are escaped.
  const json = JSON.stringify(body, null, 1).replace(/,\n */g, ", ").replace(/\n */g, "");
  return `curl -sS ${quoted(url)}${token} -d ${quoted(json)}`;
}

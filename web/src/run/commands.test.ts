import { expect, test } from "vitest";

import type { Config } from "../api/types";
import { curlCommand, quoted, runCommand } from "./commands";

const CONFIG: Config = {
  ...{ design: "core", scheme: "ntru", set: "ntru-1", level: 1, parallelism: 2 },
  ...{ params: { lanes: 2, fast: true }, target: "ecp5-25", until: "route", seeds: 3 },
  ...{ dsp: true, by_module: false, verify_netlist: true, revision: null, label: "mine" },
};

test.each([
  ["lanes=2", "lanes=2"],
  ["", "''"],
  ["=ls", "'=ls'"],
  ["$(reboot) *", "'$(reboot) *'"],
  ["it's", `'it'\\''s'`],
])("%s is quoted as %s", (word, text) => {
  expect(quoted(word)).toBe(text);
});

test("the command names every option of the stages that run", () => {
  const start = "pqhw run core --set ntru-1 -p fast=true -p lanes=2 --target ecp5-25 --until";
  expect(runCommand(CONFIG)).toBe(`${start} route --seeds 3 --dsp --no-by-module --verify-netlist`);
  expect(runCommand({ ...CONFIG, until: "simulate", dsp: false })).toBe(`${start} simulate`);
});

test("curl takes the token from the environment", () => {
  expect(curlCommand("http://[::1]/jobs", { level: [1, 3], label: "a,\n b" }, true)).toBe(
    `curl -sS 'http://[::1]/jobs' -H "Authorization: Bearer $PQHW_TOKEN" -d '{"level": [1, 3], "label": "a,\\n b"}'`,
  );
});

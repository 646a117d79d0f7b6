import { expect, test } from "vitest";

import { curlCommand, quoted } from "./commands";

test.each([
  ["lanes=2", "lanes=2"],
  ["", "''"],
  ["=ls", "'=ls'"],
  ["$(reboot) *", "'$(reboot) *'"],
  ["it's", `'it'\\''s'`],
])("%s is quoted as %s", (word, text) => {
  expect(quoted(word)).toBe(text);
});

test("curl takes the token from the environment", () => {
  expect(curlCommand("http://[::1]/jobs", { level: [1, 3], label: "a,\n b" }, true)).toBe(
    `curl -sS 'http://[::1]/jobs' -H "Authorization: Bearer $PQHW_TOKEN" -d '{"level": [1, 3], "label": "a,\\n b"}'`,
  );
});

import { expect, test } from "vitest";

import type { Result } from "../api/types";
import { result } from "../testing/examples";
import { catchUp, withNewLabels } from "./sync";

const newestFirst = (count: number, prefix = "r") =>
  Array.from({ length: count }, (_, index) => result(`${prefix}${count - index}`));

async function sync(known: Result[], stored: Result[]) {
  let fetched = 0;
  const all = await catchUp(known, (limit, cursor) => {
    const end = Number(cursor ?? 0) + limit;
    const items = structuredClone(stored.slice(end - limit, end));
    fetched += items.length;
    return Promise.resolve({ items, next: end < stored.length ? String(end) : null });
  });
  return { all, fetched };
}

test.each([
  [0, 0],
  [0, 2001],
  [3, 4],
  [40, 41],
  [40, 45],
  [1500, 2600],
])("from %i results it reaches all %i, each once", async (before, after) => {
  const stored = newestFirst(after);
  const { all } = await sync(newestFirst(before), stored);
  expect(all.map(({ id }) => id)).toEqual(stored.map(({ id }) => id));
});

test("with nothing new it reads only the head, and keeps the list's identity", async () => {
  const known = newestFirst(2000);
  const { all, fetched } = await sync(known, known);
  expect(all).toBe(known);
  expect(fetched).toBe(5);
});

test("results that the server no longer has are dropped", async () => {
  const stored = newestFirst(9, "other");
  expect((await sync(newestFirst(20), stored)).all).toEqual(stored);
});

test("a label that a later job adds is fetched, and only once", async () => {
  const labelled = result("r2", { labels: ["new"], config: { label: "new" } });
  const jobs = [{ result_id: "r2", config: labelled.config }];
  const fetchResult = () => Promise.resolve(labelled);
  const updated = await withNewLabels(newestFirst(3), jobs, fetchResult);
  expect(updated.map(({ labels }) => labels)).toEqual([[], ["new"], []]);
  expect(await withNewLabels(updated, jobs, fetchResult)).toBe(updated);
});

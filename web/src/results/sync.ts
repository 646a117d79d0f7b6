/** Keeps a copy of all results current by reading only the head of the list. */

import type { Job, Result } from "../api/types";

export type FetchPage = (
  limit: number,
  cursor?: string,
) => Promise<{ items: Result[]; next: string | null }>;

const HEAD = 5;
const LARGEST_PAGE = 1000;

/** All results, newest first. If nothing has changed it returns `known` itself. */
export async function catchUp(known: Result[], fetchPage: FetchPage): Promise<Result[]> {
  const fetched: Result[] = [];
  let page = await fetchPage(known.length ? HEAD : LARGEST_PAGE);
  for (;;) {
    fetched.push(...page.items);
    const last = fetched.at(-1)?.id;
    const overlap = known.findIndex(({ id }) => id === last) + 1;
    if (page.next === null) return splice(known, known.length, fetched);
    if (overlap) return splice(known, overlap, fetched);
    page = await fetchPage(LARGEST_PAGE, page.next);
  }
}

function splice(known: Result[], count: number, fetched: Result[]): Result[] {
  const unchanged =
    count === fetched.length && JSON.stringify(known.slice(0, count)) === JSON.stringify(fetched);
  return unchanged ? known : [...fetched, ...known.slice(count)];
}

/** Reads a result again if one of the jobs has given it a label that the copy lacks. */
export async function withNewLabels(
  results: Result[],
  jobs: Pick<Job, "result_id" | "config">[],
  fetchResult: (id: string) => Promise<Result>,
): Promise<Result[]> {
  const lacksLabel = ({ id, labels }: Result) =>
    jobs.some(
      ({ result_id, config: { label } }) => result_id === id && label && !labels.includes(label),
    );
  const fresh = await Promise.all(results.filter(lacksLabel).map(({ id }) => fetchResult(id)));
  return fresh.length
    ? results.map((old) => fresh.find(({ id }) => id === old.id) ?? old)
    : results;
}

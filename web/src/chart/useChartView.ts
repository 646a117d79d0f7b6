import { useMemo } from "react";

import { useJobs } from "../jobs/queries";
import type { Row } from "../results/rows";
import { setUrlParams, useUrlParams } from "../ui/useUrlParams";
import { select, type View, VIEW_KEYS, type Wishes } from "./selection";

/** The chart's choices, kept in the URL. With none there, the chart follows the latest job. */
export function useChartView(rows: Row[]) {
  const params = useUrlParams();
  const jobs = useJobs().data?.items;
  const selection = useMemo(() => {
    const wishes: Wishes = {};
    for (const key of VIEW_KEYS) wishes[key] = params.get(key) ?? undefined;
    return select(rows, jobs ?? [], wishes);
  }, [rows, jobs, params]);

  return {
    selection,
    log: params.has("log"),
    following: !VIEW_KEYS.some((key) => params.has(key)),
    /** Any choice also pins the family and operation, so that no new result replaces the view. */
    choose: (changes: Partial<View>) => {
      if (!selection) return;
      const { family, operation } = selection.view;
      setUrlParams({ family, operation, ...changes });
    },
    follow: () => setUrlParams(Object.fromEntries(VIEW_KEYS.map((key) => [key, null]))),
    setLog: (on: boolean) => setUrlParams({ log: on ? "1" : null }),
  };
}

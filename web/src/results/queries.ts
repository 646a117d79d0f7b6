import { keepPreviousData, useQuery } from "@tanstack/react-query";
import { useCallback } from "react";

import { answer, api } from "../api/client";
import type { Result } from "../api/types";
import type { Catalogue } from "../catalogue/queries";
import { useJobs } from "../jobs/queries";
import { unique } from "../ui/lists";
import { resultRows } from "./rows";
import { catchUp, type FetchPage, withNewLabels } from "./sync";

const POLL_MS = 2000;

const fetchPage: FetchPage = (limit, cursor) =>
  answer(
    api.GET("/api/v1/results", { params: { query: { limit, cursor } } }),
  ) as ReturnType<FetchPage>;

const fetchResult = (id: string) =>
  answer(api.GET("/api/v1/results/{id}", { params: { path: { id } } }));

/**
 * The rows of every result, newest first. Call it once a page, since each caller polls.
 *
 * A result's figures never change, but two things about it do. It becomes `older` when the RTL or
 * the tools change, so either reloads the list; and a later job can add a label to it.
 */
export function useResultRows({ designs, targets }: Catalogue) {
  const toolchains = useToolchains();
  const recentJobs = useJobs().data?.items ?? [];
  return useQuery({
    queryKey: ["results", designs.map(({ rtl }) => rtl), toolchains.data],
    async queryFn({ client, queryKey }) {
      const known = client.getQueryData<Result[]>(queryKey) ?? [];
      return withNewLabels(await catchUp(known, fetchPage), recentJobs, fetchResult);
    },
    select: useCallback((results: Result[]) => resultRows(results, targets), [targets]),
    enabled: toolchains.isFetched,
    placeholderData: keepPreviousData,
    structuralSharing: false,
    gcTime: 0,
    refetchInterval: POLL_MS,
  });
}

export function useResult(id: string) {
  return useQuery({ queryKey: ["result", id], queryFn: () => fetchResult(id) });
}

function useToolchains() {
  return useQuery({
    queryKey: ["workers"],
    queryFn: () => answer(api.GET("/api/v1/workers")),
    select: ({ items }) => unique(items.filter((w) => w.current).map((w) => w.toolchain)).sort(),
    refetchInterval: 10_000,
  });
}

/** What the URL asks of the Overview. Its names differ from Explore's: see shell/Home.tsx. */

import { keepPreviousData, useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type Overview = Schemas["Overview"];
export type Section = Overview["sections"][number];
export type Entry = Section["entries"][number];
export type Core = NonNullable<Entry["core"]>;
export type Pair = Overview["budget"]["pairs"][number];

export const CAP = "cap.";

const POLL_MS = 5000;

export function capNames(params: URLSearchParams): string[] {
  return [...params.keys()].filter((key) => key.startsWith(CAP));
}

export function useOverview(params: URLSearchParams) {
  const query = {
    level: params.get("security") ?? undefined,
    target: params.get("chip") ?? undefined,
    best: params.get("by") ?? undefined,
    typed_max: capNames(params).map((key) => `${key.slice(CAP.length)}=${params.get(key) ?? ""}`),
    all_sets: params.get("sets") === "all",
  };
  return useQuery({
    queryKey: ["overview", query],
    queryFn: () => answer(api.GET("/api/v1/overview", { params: { query } })),
    placeholderData: keepPreviousData,
    refetchInterval: ({ state }) => state.data !== undefined && POLL_MS,
  });
}

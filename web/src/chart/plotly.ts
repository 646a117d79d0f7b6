import { queryOptions } from "@tanstack/react-query";

export type Plotly = typeof import("plotly.js-basic-dist-min").default;

/** The query that loads Plotly. It is large, so a page starts this together with its data. */
export const plotlyQuery = queryOptions({
  queryKey: ["plotly"],
  queryFn: async (): Promise<Plotly> => (await import("plotly.js-basic-dist-min")).default,
  staleTime: Infinity,
  gcTime: Infinity,
  structuralSharing: false,
});

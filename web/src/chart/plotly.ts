import { queryOptions } from "@tanstack/react-query";

export type Plotly = typeof import("plotly.js-basic-dist-min").default;

/** The library is large, so a page asks for it beside its data rather than after. */
export const plotlyQuery = queryOptions({
  queryKey: ["plotly"],
  queryFn: async (): Promise<Plotly> => (await import("plotly.js-basic-dist-min")).default,
  staleTime: Infinity,
  gcTime: Infinity,
  structuralSharing: false,
});

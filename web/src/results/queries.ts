import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { type Brief, resultRows, type Row } from "./rows";

const POLL_MS = 2000;

interface Loaded {
  version: string | null;
  rows: Row[];
  unverified: Brief[];
}

const rowsOf = ({ rows }: Loaded) => rows;
const unverifiedOf = ({ unverified }: Loaded) => unverified;

/** The rows of every verified result, newest first. */
export function useRows() {
  return usePoints(rowsOf, POLL_MS);
}

/** The results that are not verified, and so have no row. `useRows` on the page renews them. */
export function useUnverified() {
  return usePoints(unverifiedOf, false);
}

/** The server sends the results again only when something has changed. */
function usePoints<Part>(select: (loaded: Loaded) => Part, refetchInterval: number | false) {
  return useQuery({
    queryKey: ["points"],
    async queryFn({ client, queryKey }): Promise<Loaded> {
      const known = client.getQueryData<Loaded>(queryKey);
      const headers = { "If-None-Match": known?.version };
      const call = api.GET("/api/v1/results/points", { headers });
      const { response } = await call;
      if (known && response.status === 304) return known;
      const points = await answer(call);
      return {
        version: response.headers.get("ETag"),
        rows: resultRows(points),
        unverified: points.items.filter(({ verified }) => !verified),
      };
    },
    select,
    structuralSharing: false,
    refetchInterval,
  });
}

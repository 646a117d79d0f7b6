import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { resultRows, type Row } from "./rows";

const POLL_MS = 2000;

interface Loaded {
  version: string | null;
  rows: Row[];
}

const rowsOf = ({ rows }: Loaded) => rows;

/** The rows of every result, newest first. They are sent again only when something has changed. */
export function useRows() {
  return useQuery({
    queryKey: ["points"],
    async queryFn({ client, queryKey }): Promise<Loaded> {
      const known = client.getQueryData<Loaded>(queryKey);
      const headers = { "If-None-Match": known?.version };
      const call = api.GET("/api/v1/results/points", { headers });
      const { response } = await call;
      if (known && response.status === 304) return known;
      return { version: response.headers.get("ETag"), rows: resultRows(await answer(call)) };
    },
    select: rowsOf,
    structuralSharing: false,
    refetchInterval: POLL_MS,
  });
}

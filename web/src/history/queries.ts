import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { components } from "../api/schema";

type Schemas = components["schemas"];

export type Revision = Schemas["Revision"];
export type Gate = Schemas["Gate"];

/** How far back the page looks. */
export const LIMIT = 50;
const POLL_MS = 10_000;

export function useBranches() {
  return useQuery({
    queryKey: ["branches"],
    queryFn: async () => (await answer(api.GET("/api/v1/branches"))).items,
    refetchInterval: POLL_MS,
  });
}

export interface Step {
  revision: Revision;
  gate?: Gate;
}

/** A branch's last uploads, the oldest first, each with the newest gate on it. */
export function useSteps(branch: string | undefined) {
  return useQuery({
    queryKey: ["history", branch],
    async queryFn(): Promise<Step[]> {
      const params = { query: { branch, limit: LIMIT } };
      const [revisions, gates] = await Promise.all([
        answer(api.GET("/api/v1/revisions", { params })),
        answer(api.GET("/api/v1/gates", { params })),
      ]);
      return revisions.items.toReversed().map((revision) => ({
        revision,
        gate: gates.items.find((g) => g.revision === revision.id && g.commit === revision.commit),
      }));
    },
    refetchInterval: POLL_MS,
  });
}

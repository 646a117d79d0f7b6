import { useQuery } from "@tanstack/react-query";

import { answer, api, hasStatus } from "../../api/client";

const REFRESH_MS = 2000;

export function useResult(id: string) {
  return useQuery({
    queryKey: ["result", id],
    queryFn: () => answer(api.GET("/api/v1/results/{id}", { params: { path: { id } } })),
    // Its figures never change, but it can become older or be withdrawn.
    refetchInterval: ({ state }) =>
      state.data && !hasStatus(state.error, 410) ? REFRESH_MS : false,
  });
}

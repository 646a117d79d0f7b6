import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import { storeToken } from "../api/token";
import type { Scope } from "../api/types";

export function useAccess() {
  return useQuery({
    queryKey: ["access"],
    queryFn: () => answer(api.GET("/api/v1/access")),
    staleTime: 60_000,
    retryOnMount: false,
  });
}

export function useMay(scope: Scope): boolean {
  return useAccess().data?.scopes.includes(scope) ?? false;
}

/** Takes a token once the server has accepted it; null forgets the present one. */
export function useChangeToken() {
  const queries = useQueryClient();
  return useMutation({
    async mutationFn(token: string | null) {
      if (token !== null) {
        if (!/^[!-~]+$/.test(token)) throw new Error("A token is one word of plain ASCII.");
        await answer(api.GET("/api/v1/access", { headers: { Authorization: `Bearer ${token}` } }));
      }
      storeToken(token);
      void queries.resetQueries();
    },
  });
}

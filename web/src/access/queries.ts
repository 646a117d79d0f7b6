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

/** Whether a command that submits to this server must send a token. */
export function useNeedsToken(): boolean {
  const access = useAccess().data;
  return Boolean(access?.token) || !access?.scopes.includes("submit");
}

/** Checks a token with the server, and stores it if the server accepts it. */
export function useEnterToken() {
  const queries = useQueryClient();
  return useMutation({
    async mutationFn(token: string) {
      if (!/^[!-~]+$/.test(token)) throw new Error("A token is one word of plain ASCII.");
      const headers = { Authorization: `Bearer ${token}` };
      const access = await answer(api.GET("/api/v1/access", { headers }));
      storeToken(token);
      queries.setQueryData(["access"], access);
    },
  });
}

/** Forgets the token, and reloads the page so that nothing that was read with it stays. */
export function forgetToken(): void {
  storeToken(null);
  location.reload();
}

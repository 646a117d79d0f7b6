import { QueryCache, QueryClient } from "@tanstack/react-query";

import { ApiError, hasStatus } from "./client";

const isRefusal = (error: Error) => error instanceof ApiError && error.status < 500;

export const queryClient: QueryClient = new QueryClient({
  // A server on this machine answers even when the browser believes that it is offline.
  defaultOptions: {
    queries: { networkMode: "always", retry: (count, error) => count < 1 && !isRefusal(error) },
    mutations: { networkMode: "always" },
  },
  queryCache: new QueryCache({
    onError(error, query) {
      const tokenMayBeRevoked = hasStatus(error, 401) && query.queryKey[0] !== "access";
      if (tokenMayBeRevoked) void queryClient.invalidateQueries({ queryKey: ["access"] });
    },
  }),
});

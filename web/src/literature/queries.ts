import { useMutation, useQuery, useQueryClient } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { components } from "../api/schema";

export type Published = components["schemas"]["Published"];
export type ComparedRow = components["schemas"]["ComparedRow"];
export type Import = components["schemas"]["Import"];
export type DecimalMark = "point" | "comma";

/** Everything that an import changes has a query key that starts with this. */
export const PUBLISHED = "published";

/** Every published row, bundled and imported. */
export function usePublished({ enabled = true } = {}) {
  return useQuery({
    queryKey: [PUBLISHED, "rows"],
    queryFn: async () =>
      ((await answer(api.GET("/api/v1/published"))) as { items: ComparedRow[] }).items,
    staleTime: 60_000,
    enabled,
  });
}

export function useImports() {
  return useQuery({
    queryKey: [PUBLISHED, "imports"],
    queryFn: async () => (await answer(api.GET("/api/v1/published/imports"))).items,
  });
}

function useChange<Input, Output>(mutationFn: (input: Input) => Promise<Output>) {
  const client = useQueryClient();
  return useMutation({
    mutationFn,
    onSuccess: () => client.invalidateQueries({ queryKey: [PUBLISHED] }),
  });
}

export function useImportFile() {
  return useChange(async (input: { file: File; name: string; decimal?: DecimalMark }) => {
    const done = await answer(
      api.POST("/api/v1/published/imports", {
        params: { query: { name: input.name, decimal: input.decimal } },
        // The file's own bytes: the server finds the encoding.
        body: "",
        bodySerializer: () => input.file,
        headers: { "Content-Type": "text/csv" },
      }),
    );
    if ("items" in done) throw new Error("The server only previewed the file.");
    return done;
  });
}

export function useRemoveImport() {
  return useChange((id: string) =>
    answer(api.DELETE("/api/v1/published/imports/{id}", { params: { path: { id } } })),
  );
}

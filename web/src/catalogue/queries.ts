import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { Design, ParameterSet, Target } from "../api/types";

/** Each list is in the server's order of preference, so its first entry is the default. */
export interface Catalogue {
  designs: Design[];
  sets: ParameterSet[];
  targets: Target[];
}

export function useCatalogue() {
  return useQuery({
    queryKey: ["catalogue"],
    async queryFn(): Promise<Catalogue> {
      const [designs, sets, targets] = await Promise.all([
        answer(api.GET("/api/v1/designs")),
        answer(api.GET("/api/v1/sets")),
        answer(api.GET("/api/v1/targets")),
      ]);
      return { designs: designs.items, sets: sets.items, targets: targets.items };
    },
    staleTime: 10_000,
    refetchInterval: 10_000,
  });
}

export function setsOf(catalogue: Catalogue, design: Design): ParameterSet[] {
  return catalogue.sets.filter(({ name }) => design.sets.includes(name));
}

/** Undefined until the catalogue has loaded, and for a design that is no longer in it. */
export function useDesign(name: string): Design | undefined {
  return useCatalogue().data?.designs.find((design) => design.name === name);
}

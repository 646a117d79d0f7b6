import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { ConfigField, Design, ParameterSet, Target } from "../api/types";

/** Each list is in the server's order of preference, so its first entry is the default. */
export interface Catalogue {
  designs: Design[];
  sets: ParameterSet[];
  targets: Target[];
  /** The fields of a configuration. */
  fields: ConfigField[];
}

export function useCatalogue() {
  return useQuery({
    queryKey: ["catalogue"],
    async queryFn(): Promise<Catalogue> {
      const [designs, sets, targets, fields] = await Promise.all([
        answer(api.GET("/api/v1/designs")),
        answer(api.GET("/api/v1/sets")),
        answer(api.GET("/api/v1/targets")),
        answer(api.GET("/api/v1/config-fields")),
      ]);
      return {
        designs: designs.items,
        sets: sets.items,
        targets: targets.items,
        fields: fields.items,
      };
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

import { useQuery } from "@tanstack/react-query";

import { answer, api } from "../api/client";
import type { ConfigField, Design, ParameterSet, Target } from "../api/types";

/** What can be measured. The first design of a set, and the first target, are the defaults. */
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

/** The design of that name. Undefined while the catalogue loads, or if it has no such design. */
export function useDesign(name: string): Design | undefined {
  return useCatalogue().data?.designs.find((design) => design.name === name);
}

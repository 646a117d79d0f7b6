import { useQuery } from "@tanstack/react-query";
import type { ReactNode } from "react";

import { answer, api } from "../api/client";
import { Loaded } from "../ui/Loaded";
import { setFigures } from "./figures";

/** Shows its children once the figures are known. Only an upgrade changes them, so it asks once. */
export function WithFigures({ children }: { children: ReactNode }) {
  const query = useQuery({
    queryKey: ["figures"],
    async queryFn() {
      const { items } = await answer(api.GET("/api/v1/figures"));
      setFigures(items);
      return items;
    },
    staleTime: Infinity,
  });
  return (
    <Loaded query={query} what="the list of figures" height={480} quietWhenStale>
      {() => children}
    </Loaded>
  );
}

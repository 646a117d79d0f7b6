import { useEffect, useMemo } from "react";

import type { Row } from "../results/rows";
import { setUrlParams, useUrlParams } from "../ui/useUrlParams";
import { locate } from "./selection";
import { readView, type View } from "./view";

/** These change only the table, so they must not cost a new chart. */
const OF_THE_TABLE = ["sort", "page", "pick"];

/**
 * The URL's view. Once the rows are `fresh`, a default family and operation go into the URL, so
 * that neither a link nor an open page changes with new results. That leaves the view as it is.
 */
export function useView(all: Row[], fresh: boolean): View {
  const params = useUrlParams();
  const defaults = useMemo(() => {
    if (params.get("family") && params.get("operation")) return null;
    const group = locate(all, readView(params)).lead?.group;
    return group ? { family: group.family, operation: group.operation } : null;
  }, [all, params]);

  useEffect(() => {
    if (fresh && defaults) setUrlParams(defaults, { replace: true });
  }, [fresh, defaults]);

  const kept = [...params].filter(
    ([key]) => !OF_THE_TABLE.includes(key) && !(defaults && Object.hasOwn(defaults, key)),
  );
  const query = new URLSearchParams(
    [...kept, ...Object.entries(defaults ?? {})].toSorted(([a], [b]) => a.localeCompare(b)),
  ).toString();
  return useMemo(() => readView(new URLSearchParams(query)), [query]);
}

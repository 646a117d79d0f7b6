import { useEffect, useMemo } from "react";

import type { Row } from "../results/rows";
import { setUrlParams, useUrlParams } from "../ui/useUrlParams";
import { locate } from "./selection";
import { readView, type View } from "./view";

/** The URL's parameters that change only the table, and so must not redraw the chart. */
const TABLE_PARAMS = ["sort", "page", "pick"];

/**
 * Reads the view from the URL. Once the rows are `fresh`, it writes the default family and
 * operation into the URL, so that new results change neither a saved link nor an open page.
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
    ([key]) => !TABLE_PARAMS.includes(key) && !(defaults && Object.hasOwn(defaults, key)),
  );
  const query = new URLSearchParams(
    [...kept, ...Object.entries(defaults ?? {})].toSorted(([a], [b]) => a.localeCompare(b)),
  ).toString();
  return useMemo(() => readView(new URLSearchParams(query)), [query]);
}

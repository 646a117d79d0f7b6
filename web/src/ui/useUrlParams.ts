/** State that lives in the query string, so that a view can be bookmarked and sent on. */

import { useLayoutEffect } from "react";
import { type NavigateFunction, useNavigate, useSearchParams } from "react-router";

let navigate: NavigateFunction | undefined;

/** Gives `setUrlParams` the router's `navigate`, which only a component can get. `App` calls it. */
export function useRouterForUrlParams(): void {
  const routerNavigate = useNavigate();
  useLayoutEffect(() => {
    navigate = routerNavigate;
  }, [routerNavigate]);
}

export function useUrlParams(): URLSearchParams {
  return useSearchParams()[0];
}

/**
 * Changes parameters of the query string; null or "" removes one. Each call is one step for the
 * Back button, unless `replace` is set.
 */
export function setUrlParams(changes: Record<string, string | null>, { replace = false } = {}) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  const search = url.search.replaceAll("%2C", ",");
  void navigate?.({ pathname: url.pathname, search, hash: url.hash }, { replace });
}

/** Reads a parameter's values, which may be repeated or separated by commas, as in the API. */
export function urlList(params: URLSearchParams, name: string): string[] {
  return [...new Set(params.getAll(name).flatMap((text) => text.split(",")))].filter(Boolean);
}

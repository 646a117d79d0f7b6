/** State that lives in the query string, so that a view can be bookmarked and sent on. */

import { useSearchParams } from "react-router";

export function useUrlParams(): URLSearchParams {
  return useSearchParams()[0];
}

/** Null or "" removes a parameter. Unless it replaces, each call is one step for the Back button. */
export function setUrlParams(changes: Record<string, string | null>, { replace = false } = {}) {
  const url = new URL(location.href);
  for (const [name, value] of Object.entries(changes)) {
    if (value) url.searchParams.set(name, value);
    else url.searchParams.delete(name);
  }
  url.search = url.search.replaceAll("%2C", ",");
  history[replace ? "replaceState" : "pushState"](history.state, "", url);
  window.dispatchEvent(new PopStateEvent("popstate"));
}

/** A list's values may be repeated or separated by commas, as in the API's filters. */
export function urlList(params: URLSearchParams, name: string): string[] {
  return [...new Set(params.getAll(name).flatMap((text) => text.split(",")))].filter(Boolean);
}

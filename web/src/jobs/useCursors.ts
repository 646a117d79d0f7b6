import { useState } from "react";

/** Pages through a list by cursor. Returns the current page's cursor, and props for a `Pager`. */
export function useCursors() {
  const [cursors, setCursors] = useState<string[]>([]);
  const cursor = cursors.at(-1);
  const pager = (next?: string | null) => ({
    position: `Page ${cursors.length + 1}`,
    onPrevious: cursor ? () => setCursors(cursors.slice(0, -1)) : undefined,
    // While a page loads, `next` is still that of the page before.
    onNext: next ? () => setCursors(next === cursor ? cursors : [...cursors, next]) : undefined,
  });
  return { cursor, pager, reset: () => setCursors([]) };
}

/** A link that compares these results, with the first as the reference. */
export function compareLink(ids: readonly string[], operation?: string): string {
  const chosen = operation ? `&operation=${encodeURIComponent(operation)}` : "";
  return `/compare?ids=${ids.join(",")}${chosen}`;
}

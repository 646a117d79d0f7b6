/** Plotly reads HTML tags and entities in every text that it draws, so all text passes here. */
export function plainText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

/** Escapes text for Plotly, which reads HTML tags and entities in everything that it draws. */
export function plainText(text: string): string {
  return text.replaceAll("&", "&amp;").replaceAll("<", "&lt;").replaceAll(">", "&gt;");
}

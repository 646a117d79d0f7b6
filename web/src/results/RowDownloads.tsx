import { answer, api } from "../api/client";
import { Downloads } from "../ui/Downloads";
import type { Row } from "./rows";

const FORMATS = [
  { format: "csv", title: "CSV", extension: "csv" },
  { format: "json", title: "JSON", extension: "json" },
  { format: "latex", title: "LaTeX", extension: "tex" },
] as const;

/** Buttons that download these rows, in this order. The rows must share one operation. */
export function RowDownloads({ rows }: { rows: readonly Row[] }) {
  const formats = FORMATS.map(({ format, title, extension }) => ({
    title,
    file: `pqhw-results.${extension}`,
    make: () => {
      const ids = rows.map(({ result }) => result.id);
      const body = { format, ids, operation: rows[0]?.operation };
      return answer(api.POST("/api/v1/results/export", { body, parseAs: "blob" }));
    },
  }));
  return rows.length > 0 && <Downloads what="the table" formats={formats} />;
}

import { useQuery } from "@tanstack/react-query";

import { Downloads } from "../ui/Downloads";
import { chartImage } from "./image";
import { plotlyQuery } from "./plotly";
import type { ChartSpec } from "./spec";

export function ImageDownloads({
  spec,
  what,
  name,
}: {
  spec: ChartSpec;
  what: string;
  name: string;
}) {
  const plotly = useQuery(plotlyQuery).data;
  if (!plotly) return null;
  const formats = (["svg", "png"] as const).map((format) => ({
    title: format.toUpperCase(),
    file: `pqhw-${name}.${format}`,
    make: () => chartImage(plotly, spec, format),
  }));
  return <Downloads what={what} formats={formats} />;
}

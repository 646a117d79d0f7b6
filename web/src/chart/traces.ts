import type { PlotData } from "plotly.js";

import { configName, configSettings } from "../catalogue/describe";
import { FIGURES } from "../results/figures";
import { caveats, type Row } from "../results/rows";
import { formatCount, formatReal } from "../ui/format";
import { naturalOrder, unique } from "../ui/lists";
import { seriesStyle, type Theme } from "./palette";
import { plainText } from "./plainText";
import type { Selection } from "./selection";

const LABEL_LENGTH = 70;

/** A trace for each design and set. Results with a caveat get their own, with hollow markers. */
export function traces(selection: Selection, theme: Theme): Partial<PlotData>[] {
  const { comparable, plotted, view } = selection;
  // Styles go by age, so that neither a new result nor a filter recolours a series.
  const byAge = unique(comparable.map((row) => configName(row.result.config)).reverse());
  return [...Map.groupBy(plotted, seriesName)]
    .sort(([a], [b]) => naturalOrder(a, b))
    .map(([name, rows]) => {
      const [{ result }] = rows as [Row];
      const age = byAge.indexOf(configName(result.config));
      const { colour, shape } = seriesStyle(age, theme);
      const hollow = caveats(result).length > 0;
      return {
        // By this, a series that the user has hidden stays the hidden one when another arrives.
        uid: ["series", age, ...caveats(result)].join("-").replaceAll(" ", "-"),
        type: "scatter",
        mode: "markers",
        name: plainText(name),
        x: rows.map((row) => FIGURES.area.value(row) ?? null),
        y: rows.map((row) => FIGURES[view.metric].value(row)),
        customdata: rows.map((row) => row.result.id),
        hovertext: rows.map(hoverText),
        hoverinfo: "text",
        cliponaxis: false,
        marker: {
          color: colour,
          symbol: hollow ? `${shape}-open${result.does_not_fit ? "-dot" : ""}` : shape,
          size: 11,
          line: { width: hollow ? 2 : 0 },
        },
      };
    });
}

function seriesName({ result }: Row): string {
  const marks = caveats(result).join(", ");
  return configName(result.config) + (marks && ` (${marks})`);
}

function hoverText(row: Row): string {
  const { config, area, timing, labels } = row.result;
  const { cycles, latency_us: latency, at } = row.figures;
  const label = labels.join("; ");
  const lines = [
    configSettings(config),
    label.length > LABEL_LENGTH ? `${label.slice(0, LABEL_LENGTH)}…` : label,
    area && `${formatCount(area.total)} ${area.unit} on ${config.target}`,
    `${formatCount(cycles)} cycles`,
    timing && `${formatReal(latency)} µs at ${formatReal(timing.fmax_mhz)} MHz`,
    area && timing && `AT ${formatReal(at)} ${area.unit} × ms`,
  ];
  const body = lines.flatMap((line) => (line ? [plainText(line)] : []));
  return [`<b>${plainText(seriesName(row))}</b>`, ...body].join("<br>");
}

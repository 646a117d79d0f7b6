import type { Layout, LayoutAxis } from "plotly.js";

import { INK, type Theme } from "./palette";
import { plainText } from "./plainText";
import { type Frame, MARGIN, type Scale, tickText } from "./scale";
import type { ChartSpec } from "./spec";

export function layout(spec: ChartSpec, frame: Frame, theme: Theme): Partial<Layout> {
  const ink = INK[theme];
  const axis = (title: string, { range, log, ticks }: Scale): Partial<LayoutAxis> => ({
    title: { text: plainText(title), standoff: 8 },
    type: log ? "log" : "linear",
    range: range.map((end) => (log ? Math.log10(end) : end)),
    tickvals: ticks,
    ticktext: ticks.map(tickText),
    tickangle: 0,
    showline: true,
    zeroline: false,
    ticks: "outside",
    gridcolor: ink.grid,
    linecolor: ink.axis,
    tickcolor: ink.axis,
  });
  const split = frame.width / (frame.width + frame.gutter);
  const gutter: Partial<LayoutAxis> = {
    domain: [split, 1],
    range: [-1, 1],
    fixedrange: true,
    tickvals: [0],
    ticktext: [plainText(spec.gutter ?? "").replace(" ", "<br>")],
    zeroline: false,
    gridcolor: ink.grid,
  };
  return {
    width: MARGIN.l + frame.width + frame.gutter + MARGIN.r,
    height: MARGIN.t + frame.height + MARGIN.b,
    margin: { ...MARGIN, autoexpand: false } as Layout["margin"],
    xaxis: { ...axis(spec.x.title, frame.x), domain: [0, split] },
    yaxis: axis(spec.y.title, frame.y),
    ...(frame.gutter ? { xaxis2: gutter } : {}),
    font: { family: "system-ui, sans-serif", size: 12, color: ink.text },
    paper_bgcolor: "rgba(0,0,0,0)",
    plot_bgcolor: "rgba(0,0,0,0)",
    showlegend: false,
    hovermode: false,
  };
}

import type { Layout, LayoutAxis } from "plotly.js";

import { FIGURES } from "../results/figures";
import { INK, type Theme } from "./palette";
import { plainText } from "./plainText";
import type { Selection } from "./selection";

/** The type definitions lag behind the library. */
type Axis = Partial<LayoutAxis> & { minorloglabels: "complete" };

export function layout({ view, unit }: Selection, log: boolean, theme: Theme): Partial<Layout> {
  const ink = INK[theme];
  // Linear axes start at zero, so that a small difference looks small.
  const axis = (title: string): Axis => ({
    title: { text: plainText(title), standoff: 10 },
    type: log ? "log" : "linear",
    rangemode: "tozero",
    exponentformat: "none",
    minorloglabels: "complete",
    // With more, the labels of 7, 8 and 9 in each decade collide.
    nticks: log ? 3 : 0,
    separatethousands: true,
    automargin: true,
    showline: true,
    zeroline: false,
    ticks: "outside",
    gridcolor: ink.grid,
    linecolor: ink.axis,
    tickcolor: ink.axis,
  });
  return {
    xaxis: axis(`Area on ${view.family} (${unit})`),
    yaxis: axis(`${FIGURES[view.metric].heading} of ${view.operation}`),
    font: { family: "system-ui, sans-serif", size: 12, color: ink.text },
    paper_bgcolor: ink.paper,
    plot_bgcolor: ink.paper,
    margin: { t: 28, r: 8, b: 48, l: 56 },
    showlegend: true,
    hovermode: "closest",
    hoverlabel: { align: "left", bgcolor: ink.paper, font: { color: ink.text } },
    modebar: { bgcolor: ink.paper, color: ink.axis, activecolor: ink.text },
    // The user's zoom outlives new results, but not a change of view.
    uirevision: JSON.stringify([view, log]),
  };
}

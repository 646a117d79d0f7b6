/** A chart for print: dark on white, 7 inches wide with 9-point text, every mark a vector. */

import type { Layout } from "plotly.js";

import { layout } from "./layout";
import { INK } from "./palette";
import { plainText } from "./plainText";
import type { Plotly } from "./plotly";
import { frameOf, MARGIN } from "./scale";
import type { ChartSpec } from "./spec";
import { traces } from "./traces";

export type ImageFormat = "svg" | "png";

const WIDTH = 672;
const HEIGHT = 400;
const INNER_WIDTH = WIDTH - MARGIN.l - MARGIN.r;
/** Scales the screen's 96 dots an inch to 600. */
const PNG_SCALE = 6.25;
const LEGEND = { row: 19, letter: 5.4, glyph: 46 };
const NOTE = { row: 13, letters: 122 };

export async function chartImage(
  plotly: Plotly,
  spec: ChartSpec,
  format: ImageFormat,
): Promise<Blob> {
  const frame = frameOf(spec, WIDTH, HEIGHT);
  const data = traces(spec, frame, "light", true);
  const names = data.filter((trace) => trace.showlegend !== false).map((trace) => trace.name ?? "");
  const widest = LEGEND.glyph + LEGEND.letter * Math.max(...names.map((name) => name.length));
  const columns = Math.max(1, Math.floor(INNER_WIDTH / widest));
  const legendHeight = LEGEND.row * Math.ceil(names.length / columns) + 14;
  const notes = [spec.notes.join(" "), ...(spec.footnotes ?? [])].flatMap((note) =>
    wrap(note, NOTE.letters),
  );
  const extra = legendHeight + NOTE.row * notes.length + 8;
  const below = (pixels: number) => ({
    x: 0,
    y: -(MARGIN.b + pixels) / frame.height,
    xanchor: "left",
    yanchor: "top",
  });
  const screen = layout(spec, frame, "light");
  const print = {
    ...screen,
    height: HEIGHT + extra,
    margin: { ...screen.margin, b: MARGIN.b + extra },
    font: { ...screen.font, family: "Helvetica, Arial, sans-serif" },
    paper_bgcolor: INK.light.paper,
    showlegend: true,
    legend: {
      ...below(0),
      orientation: "h",
      entrywidthmode: "fraction",
      entrywidth: 0.99 / columns,
      font: { size: 11 },
      maxheight: 2 * legendHeight,
    },
    annotations: [
      {
        ...below(legendHeight),
        xref: "paper",
        yref: "paper",
        showarrow: false,
        align: "left",
        text: notes.map(plainText).join("<br>"),
        font: { size: 10, color: INK.light.soft },
      },
    ],
  } as Partial<Layout>;
  const size = { width: WIDTH, height: HEIGHT + extra, scale: format === "png" ? PNG_SCALE : 1 };
  const url = await plotly.toImage({ data, layout: print }, { format, ...size });
  // The content security policy lets no script fetch a data: URL.
  const content = url.slice(url.indexOf(",") + 1);
  return format === "svg"
    ? new Blob([decodeURIComponent(content)], { type: "image/svg+xml" })
    : new Blob([Uint8Array.from(atob(content), (c) => c.charCodeAt(0))], { type: "image/png" });
}

function wrap(text: string, letters: number): string[] {
  const lines = text.match(new RegExp(`\\S.{0,${letters - 1}}(?=\\s|$)|\\S{${letters}}`, "g"));
  return lines ?? [];
}

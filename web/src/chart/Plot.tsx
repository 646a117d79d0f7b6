import type { Config, PlotRelayoutEvent } from "plotly.js";
import { useEffect, useRef } from "react";

import classes from "./chart.module.css";
import { drawCrowd, isCrowded } from "./crowd";
import { layout } from "./layout";
import type { Theme } from "./palette";
import type { Plotly } from "./plotly";
import type { Frame } from "./scale";
import type { ChartSpec, Range } from "./spec";
import { traces } from "./traces";

/** Without its bar of buttons, none that talks to another host can appear. */
const CONFIG: Partial<Config> = {
  displayModeBar: false,
  showTips: false,
  doubleClick: false,
  showAxisDragHandles: false,
};

interface Props {
  plotly: Plotly;
  label: string;
  spec: ChartSpec;
  frame: Frame;
  theme: Theme;
  onZoom?: (x: Range, y: Range) => void;
}

/** Plotly's drawing, and the canvas that takes over its marks when they are many. */
export function Plot({ plotly, label, spec, frame, theme, onZoom }: Props) {
  const drawing = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const crowded = isCrowded(spec);

  useEffect(() => {
    if (!drawing.current) return;
    if (canvas.current) drawCrowd(canvas.current, spec, frame, theme);
    const arranged = {
      ...layout(spec, frame, theme),
      dragmode: onZoom ? ("zoom" as const) : (false as const),
    };
    void plotly
      .react(drawing.current, traces(spec, frame, theme, !crowded), arranged, CONFIG)
      .then((chart) => {
        chart.removeAllListeners("plotly_relayout");
        chart.on("plotly_relayout", (event) =>
          onZoom?.(zoomed(event, "x", frame), zoomed(event, "y", frame)),
        );
      });
  }, [plotly, spec, frame, theme, crowded, onZoom]);

  useEffect(() => {
    const element = drawing.current;
    return () => {
      if (element) plotly.purge(element);
    };
  }, [plotly]);

  return (
    <>
      <div ref={drawing} role="figure" aria-label={label} className={classes.layer} />
      {crowded && <canvas ref={canvas} className={classes.crowd} aria-hidden />}
    </>
  );
}

function zoomed(event: PlotRelayoutEvent, axis: "x" | "y", frame: Frame): Range {
  const end = (index: 0 | 1) => {
    const value = event[`${axis}axis.range[${index}]`];
    if (typeof value !== "number") return frame[axis].range[index];
    return frame[axis].log ? 10 ** value : value;
  };
  return [end(0), end(1)];
}

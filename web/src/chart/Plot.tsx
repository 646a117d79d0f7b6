import type { Config, PlotRelayoutEvent } from "plotly.js";
import { useEffect, useRef } from "react";

import classes from "./chart.module.css";
import { drawMarksOnCanvas, hasManyMarks } from "./canvasMarks";
import { layout } from "./layout";
import type { Theme } from "./palette";
import type { Plotly } from "./plotly";
import type { Frame } from "./scale";
import type { ChartSpec, Range } from "./spec";
import { traces } from "./traces";

/** Plotly's options. Its toolbar is off, since some of its buttons contact other hosts. */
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

/** Draws a chart with Plotly. If there are many marks, a canvas on top draws those instead. */
export function Plot({ plotly, label, spec, frame, theme, onZoom }: Props) {
  const drawing = useRef<HTMLDivElement>(null);
  const canvas = useRef<HTMLCanvasElement>(null);
  const onCanvas = hasManyMarks(spec);

  useEffect(() => {
    if (!drawing.current) return;
    if (canvas.current) drawMarksOnCanvas(canvas.current, spec, frame, theme);
    const arranged = {
      ...layout(spec, frame, theme),
      dragmode: onZoom ? ("zoom" as const) : (false as const),
    };
    void plotly
      .react(drawing.current, traces(spec, frame, theme, !onCanvas), arranged, CONFIG)
      .then((chart) => {
        chart.removeAllListeners("plotly_relayout");
        chart.on("plotly_relayout", (event) =>
          onZoom?.(zoomed(event, "x", frame), zoomed(event, "y", frame)),
        );
      });
  }, [plotly, spec, frame, theme, onCanvas, onZoom]);

  useEffect(() => {
    const element = drawing.current;
    return () => {
      if (element) plotly.purge(element);
    };
  }, [plotly]);

  return (
    <>
      <div ref={drawing} role="figure" aria-label={label} className={classes.layer} />
      {onCanvas && <canvas ref={canvas} className={classes.canvas} aria-hidden />}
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

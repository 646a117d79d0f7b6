import { useQuery } from "@tanstack/react-query";
import type { Config, Data, Layout } from "plotly.js";
import { useEffect, useRef } from "react";

import { Loaded } from "../ui/Loaded";

type Library = typeof import("plotly.js-basic-dist-min").default;

export const PLOT_HEIGHT = 380;

/** The buttons are listed in full, so that none that talks to another host can appear. */
const CONFIG: Partial<Config> = {
  displaylogo: false,
  modeBarButtons: [["zoom2d", "pan2d", "autoScale2d"]],
  showTips: false,
};

interface Props {
  label: string;
  data: Data[];
  layout: Partial<Layout>;
  /** Is given the `customdata` of the point that was clicked. */
  onPick: (id: string) => void;
}

/** A Plotly chart. The library is fetched when the first one is shown. */
export function Plot(props: Props) {
  const library = useQuery({
    queryKey: ["plotly"],
    queryFn: async () => (await import("plotly.js-basic-dist-min")).default,
    staleTime: Infinity,
    structuralSharing: false,
  });
  return (
    <Loaded query={library} what="the chart" height={PLOT_HEIGHT}>
      {(plotly) => <Canvas plotly={plotly} {...props} />}
    </Loaded>
  );
}

function Canvas({ plotly, label, data, layout, onPick }: Props & { plotly: Library }) {
  const ref = useRef<HTMLDivElement>(null);

  useEffect(() => {
    if (!ref.current) return;
    // Plotly writes into the layout that it is given.
    void plotly.react(ref.current, data, structuredClone(layout), CONFIG).then((chart) => {
      chart.removeAllListeners("plotly_click");
      chart.on("plotly_click", ({ points: [point] }) => {
        if (typeof point?.customdata === "string") onPick(point.customdata);
      });
    });
  }, [plotly, data, layout, onPick]);

  useEffect(() => {
    const element = ref.current;
    if (!element) return;
    const observer = new ResizeObserver(() => plotly.Plots.resize(element));
    observer.observe(element);
    return () => {
      observer.disconnect();
      plotly.purge(element);
    };
  }, [plotly]);

  return <div ref={ref} role="figure" aria-label={label} style={{ height: PLOT_HEIGHT }} />;
}

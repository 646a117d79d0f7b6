import { useComputedColorScheme } from "@mantine/core";
import { useMemo } from "react";
import { useNavigate } from "react-router";

import { plural } from "../ui/format";
import { layout } from "./layout";
import { Plot } from "./Plot";
import type { Selection } from "./selection";
import { traces } from "./traces";

export function LatencyPlot({ selection, log }: { selection: Selection; log: boolean }) {
  const theme = useComputedColorScheme("light", { getInitialValueInEffect: false });
  const { view, plotted } = selection;
  const navigate = useNavigate();
  return (
    <Plot
      label={`${view.metric} against area for ${plural(plotted.length, "result")}; the table of results has the same figures`}
      data={useMemo(() => traces(selection, theme), [selection, theme])}
      layout={useMemo(() => layout(selection, log, theme), [selection, log, theme])}
      onPick={(id) => void navigate(`/results/${id}`)}
    />
  );
}

import { useCallback, useMemo, useState } from "react";

import type { Row } from "../results/rows";
import { toggled } from "../ui/lists";
import { setUrlParams, urlList, useUrlParams } from "../ui/useUrlParams";
import { ChartPanel } from "./ChartPanel";
import { PickedBar } from "./PickedBar";
import type { Selection } from "./selection";
import { readOrder, sortRows } from "./sorting";
import { PAGE_SIZE, TablePanel } from "./TablePanel";
import type { View } from "./view";

interface Props {
  all: Row[];
  view: View;
  selection: Selection;
}

/** The chart and the table. Pointing at a row circles its point; clicking a point shows its row. */
export function LinkedViews({ all, view, selection }: Props) {
  const params = useUrlParams();
  const [pointed, setPointed] = useState<string>();
  const sort = params.get("sort");
  const order = useMemo(() => readOrder(sort, selection.y), [sort, selection.y]);
  const rows = useMemo(() => sortRows(selection.shown, order), [selection, order]);
  const picked = useMemo(() => urlList(params, "pick"), [params]);

  const pick = useCallback(
    (id: string) => {
      const place = rows.findIndex(({ result }) => result.id === id);
      const page = Math.floor(place / PAGE_SIZE) + 1;
      const turn = place < 0 ? null : { page: page > 1 ? String(page) : null };
      setUrlParams({ pick: toggled(picked, id).join(","), ...turn }, { replace: true });
    },
    [rows, picked],
  );

  return (
    <>
      <ChartPanel
        all={all}
        view={view}
        selection={selection}
        ringed={pointed ? [...picked, pointed] : picked}
        onPick={pick}
      />
      <TablePanel
        selection={selection}
        rows={rows}
        order={order}
        page={Number(params.get("page"))}
        picked={picked}
        onPick={pick}
        onPoint={setPointed}
      />
      <PickedBar all={all} picked={picked} operation={selection.operation} />
    </>
  );
}

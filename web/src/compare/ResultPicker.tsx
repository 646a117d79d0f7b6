import { type ComboboxItem, Select } from "@mantine/core";
import { useMemo, useState } from "react";

import { caveats, type Row } from "../results/rows";
import { unique } from "../ui/lists";

const MOST_OFFERED = 30;

interface Props {
  all: Row[];
  chosen: string[];
  onAdd: (id: string) => void;
}

/** Finds results by any words of their design, set, parameters, target and labels. */
export function ResultPicker({ all, chosen, onAdd }: Props) {
  const [search, setSearch] = useState("");
  const everything = useMemo(
    () =>
      unique(all.map(({ result }) => result)).map((result): ComboboxItem => {
        const { id, config, title, labels, bundled } = result;
        const parts = [title.text, title.checks, `until ${config.until}`];
        return {
          value: id,
          label: [...parts, ...caveats(result), bundled && "bundled", ...labels]
            .filter(Boolean)
            .join(" · "),
        };
      }),
    [all],
  );
  const words = search.toLowerCase().split(/\s+/);
  const offered = everything.filter(
    ({ value, label }) =>
      !chosen.includes(value) && words.every((word) => label.toLowerCase().includes(word)),
  );
  return (
    <Select
      aria-label="Add a result"
      placeholder="Add a result: type a design, set, parameter or label"
      flex="1 1 20rem"
      maw={720}
      searchable
      searchValue={search}
      onSearchChange={setSearch}
      filter={({ options }) => options}
      nothingFoundMessage="No such result"
      comboboxProps={{ keepMounted: false }}
      data={offered.slice(0, MOST_OFFERED)}
      value={null}
      onChange={(id) => {
        if (id) onAdd(id);
      }}
    />
  );
}

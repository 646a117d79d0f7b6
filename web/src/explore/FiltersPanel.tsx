import { Anchor, Checkbox, MultiSelect } from "@mantine/core";
import { memo, useMemo } from "react";

import type { Row } from "../results/rows";
import { Choice } from "../ui/Choice";
import { naturalOrder, toggled, unique } from "../ui/lists";
import { Panel } from "../ui/Panel";
import classes from "./explore.module.css";
import type { Selection } from "./selection";
import { changeView, clearFilters, FIELDS, isParameter, reader, type View } from "./view";

const LISTS = { scheme: "Scheme", design: "Design", set: "Set", target: "Target" };
const NONE: string[] = [];

interface Props {
  all: Row[];
  anyRevisions: boolean;
  view: View;
  selection: Selection | null;
}

const valuesOf = (rows: Row[], name: string) => unique(rows.map(reader(name))).sort(naturalOrder);

export function FiltersPanel({ all, anyRevisions, view, selection }: Props) {
  const offered = useMemo(
    () => new Map<string, string[]>(FIELDS.map((name) => [name, valuesOf(all, name)])),
    [all],
  );
  const anyOlder = useMemo(() => all.some(({ result }) => result.older), [all]);
  const chosen = (name: string) => view.filters.get(name) ?? NONE;
  const clear = (view.filters.size > 0 || view.currentOnly || view.frontOnly) && (
    <Anchor
      component="button"
      size="xs"
      aria-label="Clear all filters"
      onClick={() => clearFilters(view)}
    >
      Clear
    </Anchor>
  );
  return (
    <Panel title="Filters" actions={clear}>
      <div className={classes.fields}>
        {selection && (
          <>
            <Choice
              size="xs"
              label="Family"
              value={selection.family}
              options={selection.families}
              onChange={(family) => changeView({ family })}
            />
            <Choice
              size="xs"
              label="Operation"
              value={selection.operation}
              options={selection.operations}
              onChange={(operation) => changeView({ operation })}
            />
          </>
        )}
        <Toggles
          name="level"
          label="Level"
          values={offered.get("level") ?? NONE}
          chosen={chosen("level")}
        />
        {Object.entries(LISTS).map(([name, label]) => (
          <List
            key={name}
            name={name}
            label={label}
            values={offered.get(name) ?? NONE}
            chosen={chosen(name).join(",")}
          />
        ))}
      </div>
      <Parameters rows={selection?.subjects ?? []} view={view} />
      <Checkbox
        size="xs"
        label="Only results on a front"
        checked={view.frontOnly}
        onChange={() => changeView({ front: view.frontOnly ? null : "1" })}
      />
      {anyRevisions && (
        <Checkbox
          size="xs"
          label="Show uploaded revisions"
          checked={view.revisions}
          onChange={() => changeView({ revisions: view.revisions ? null : "1" })}
        />
      )}
      {(anyOlder || view.currentOnly) && (
        <Checkbox
          size="xs"
          label="Hide older results"
          checked={view.currentOnly}
          onChange={() => changeView({ older: view.currentOnly ? null : "false" })}
        />
      )}
    </Panel>
  );
}

interface FilterProps<Chosen> {
  name: string;
  label: string;
  values: string[];
  chosen: Chosen;
}

const List = memo(function List({ name, label, values, chosen }: FilterProps<string>) {
  const picked = chosen.split(",").filter(Boolean);
  return (
    <MultiSelect
      size="xs"
      label={label}
      placeholder={chosen ? undefined : "All"}
      className={chosen ? classes.wide : undefined}
      searchable
      nothingFoundMessage="No such result"
      comboboxProps={{ keepMounted: false, width: 220, position: "bottom-start" }}
      data={unique([...values, ...picked])}
      value={picked}
      onChange={(now) => changeView({ [name]: now.join(",") })}
    />
  );
});

function Toggles({ name, label, values, chosen }: FilterProps<string[]>) {
  return (
    <fieldset className={classes.toggles}>
      <legend>{label}</legend>
      {unique([...values, ...chosen]).map((value) => (
        <button
          key={value}
          type="button"
          aria-pressed={chosen.includes(value)}
          onClick={() => changeView({ [name]: toggled(chosen, value).join(",") })}
        >
          {value}
        </button>
      ))}
    </fieldset>
  );
}

/** The parameters to offer filters for: those that vary among the rows, and any in the URL. */
function Parameters({ rows, view }: { rows: Row[]; view: View }) {
  const active = [...view.filters.keys()].filter(isParameter);
  const varying = useMemo(() => parameterValues(rows), [rows]);
  const names = unique([...varying.keys(), ...active]);
  if (names.length === 0) return null;
  return (
    <details className={classes.parameters}>
      <summary>Parameters{active.length > 0 && ` (${active.length} filtered)`}</summary>
      {names.map((name) => (
        <Toggles
          key={name}
          name={name}
          label={name.replace("params.", "")}
          values={varying.get(name) ?? NONE}
          chosen={view.filters.get(name) ?? NONE}
        />
      ))}
    </details>
  );
}

function parameterValues(rows: Row[]): Map<string, string[]> {
  const seen = new Map<string, Set<unknown>>();
  for (const { result } of rows) {
    const { params } = result.config;
    for (const name in params) {
      if (!seen.get(name)?.add(params[name])) seen.set(name, new Set([params[name]]));
    }
  }
  const own = [...seen].map(
    ([name, values]) => [`params.${name}`, [...values].map(String).sort(naturalOrder)] as const,
  );
  const all = [
    ["parallelism", valuesOf(rows, "parallelism")] as const,
    ...own.sort(([a], [b]) => naturalOrder(a, b)),
  ];
  return new Map(all.filter(([, values]) => values.length > 1));
}

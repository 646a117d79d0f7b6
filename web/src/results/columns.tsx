import { Badge, Text } from "@mantine/core";
import {
  createColumnHelper,
  createPaginatedRowModel,
  createSortedRowModel,
  metaHelper,
  rowPaginationFeature,
  rowSortingFeature,
  sortFn_alphanumeric,
  tableFeatures,
} from "@tanstack/react-table";

import { ConfigSummary } from "../catalogue/ConfigSummary";
import { configName, configSettings } from "../catalogue/describe";
import { compareRows, type Figure, FIGURES } from "./figures";
import { caveats, type Row } from "./rows";

export const features = tableFeatures({
  rowSortingFeature,
  rowPaginationFeature,
  sortedRowModel: createSortedRowModel(),
  paginatedRowModel: createPaginatedRowModel(),
  sortFns: { alphanumeric: sortFn_alphanumeric },
  columnMeta: metaHelper<{ figure?: Figure }>(),
});

const column = createColumnHelper<typeof features, Row>();

const figureColumn = ([id, figure]: [string, Figure]) =>
  column.accessor((row) => figure.value(row) ?? undefined, {
    id,
    header: figure.heading,
    meta: { figure },
    sortUndefined: "last",
    sortFn: (a, b) => compareRows(figure, a.original, b.original),
    cell: ({ row: { original: row } }) => (
      <>
        {figure.format(figure.value(row))}
        {figure === FIGURES.area && row.result.area && (
          <Text span size="xs" c="dimmed">
            {" "}
            {row.result.area.unit}
          </Text>
        )}
      </>
    ),
  });

export const columns = column.columns([
  column.accessor(({ result }) => `${configName(result.config)} ${configSettings(result.config)}`, {
    id: "configuration",
    header: "Configuration",
    sortFn: "alphanumeric",
    cell: ({ row }) => {
      const { result } = row.original;
      return (
        <ConfigSummary
          config={result.config}
          labels={result.labels}
          marks={caveats(result).map((caveat) => (
            <Badge key={caveat} color="grape">
              {caveat}
            </Badge>
          ))}
          to={`/results/${result.id}`}
        />
      );
    },
  }),
  column.accessor("result.config.target", {
    header: "Target",
    sortFn: "alphanumeric",
    cell: ({ row, getValue }) => (
      <>
        {getValue()}
        <Text size="xs" c="dimmed">
          until {row.original.result.config.until}
        </Text>
      </>
    ),
  }),
  column.accessor("operation", { header: "Operation", sortFn: "alphanumeric" }),
  ...Object.entries(FIGURES).map(figureColumn),
]);

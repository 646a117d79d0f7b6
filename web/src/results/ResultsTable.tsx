import { Table, UnstyledButton } from "@mantine/core";
import { type Header, useTable } from "@tanstack/react-table";

import { formatCount } from "../ui/format";
import { Pager } from "../ui/Pager";
import { Scroller } from "../ui/Scroller";
import { columns, features } from "./columns";
import classes from "./results.module.css";
import type { Row } from "./rows";

const PAGE_SIZE = 25;
const ARIA_SORT = { asc: "ascending", desc: "descending" } as const;

export function ResultsTable({ rows }: { rows: Row[] }) {
  const table = useTable({
    features,
    columns,
    data: rows,
    getRowId: ({ result, operation }) => `${result.id} ${operation}`,
    initialState: { pagination: { pageIndex: 0, pageSize: PAGE_SIZE } },
    sortDescFirst: false,
    // A new result must not throw the reader back to the first page.
    autoResetPageIndex: false,
  });
  const first = table.state.pagination.pageIndex * PAGE_SIZE;
  const last = Math.min(first + PAGE_SIZE, rows.length);
  return (
    <>
      <Scroller label="Table of results">
        <Table className={classes.table}>
          <Table.Thead>
            <Table.Tr>
              {table.getFlatHeaders().map((header) => (
                <SortHeading key={header.id} header={header} onSort={() => table.firstPage()} />
              ))}
            </Table.Tr>
          </Table.Thead>
          <Table.Tbody>
            {table.getRowModel().rows.map((row) => (
              <Table.Tr key={row.id}>
                {row.getAllCells().map((cell) => (
                  <Table.Td key={cell.id} ta={cell.column.columnDef.meta?.figure && "right"}>
                    <table.FlexRender cell={cell} />
                  </Table.Td>
                ))}
              </Table.Tr>
            ))}
          </Table.Tbody>
        </Table>
      </Scroller>
      <Pager
        position={`Rows ${formatCount(first + 1)} to ${formatCount(last)} of ${formatCount(rows.length)}`}
        onPrevious={table.getCanPreviousPage() ? () => table.previousPage() : undefined}
        onNext={table.getCanNextPage() ? () => table.nextPage() : undefined}
      />
    </>
  );
}

interface HeadingProps {
  header: Header<typeof features, Row>;
  onSort: () => void;
}

function SortHeading({ header: { column }, onSort }: HeadingProps) {
  const { header, meta } = column.columnDef;
  const direction = column.getIsSorted();
  return (
    <Table.Th ta={meta?.figure && "right"} aria-sort={direction ? ARIA_SORT[direction] : undefined}>
      <UnstyledButton
        className={classes.sort}
        title={meta?.figure?.definition}
        onClick={(event) => {
          column.toggleSorting(undefined, event.shiftKey);
          onSort();
        }}
      >
        {typeof header === "string" && header}
        {direction && <span aria-hidden>{direction === "asc" ? "\u00a0↑" : "\u00a0↓"}</span>}
      </UnstyledButton>
    </Table.Th>
  );
}

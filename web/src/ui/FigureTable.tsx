import { Table } from "@mantine/core";
import type { ReactNode } from "react";

import { Scroller } from "./Scroller";
import { Term } from "./Term";

interface Props<Row> {
  label: string;
  rows: readonly Row[];
  /** Each row's cells, by heading. The first column names the row, and the others hold figures. */
  columns: Record<string, (row: Row) => ReactNode>;
  /** Each column's definition, by heading. */
  definitions?: Record<string, string>;
}

export function FigureTable<Row>({ label, rows, columns, definitions }: Props<Row>) {
  const cells = Object.entries(columns);
  const align = (place: number) => (place ? "right" : "left");
  return (
    <Scroller label={label}>
      <Table>
        <Table.Thead>
          <Table.Tr>
            {cells.map(([heading], place) => (
              <Table.Th key={heading} ta={align(place)}>
                <Term definition={definitions?.[heading]}>{heading}</Term>
              </Table.Th>
            ))}
          </Table.Tr>
        </Table.Thead>
        <Table.Tbody>
          {rows.map((row, index) => (
            <Table.Tr key={index}>
              {cells.map(([heading, cell], place) => (
                <Table.Td key={heading} ta={align(place)}>
                  {cell(row)}
                </Table.Td>
              ))}
            </Table.Tr>
          ))}
        </Table.Tbody>
      </Table>
    </Scroller>
  );
}

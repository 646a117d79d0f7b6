import type { OperationFigures, Result, Target } from "../api/types";

/** One operation of one result: a row of the table, and a point of the chart. */
export interface Row {
  result: Result;
  operation: string;
  figures: OperationFigures;
  /** Areas compare only within a family. A target that is no longer offered is its own. */
  family: string;
}

export function resultRows(results: readonly Result[], targets: readonly Target[]): Row[] {
  const families = new Map(targets.map(({ name, family }) => [name, family]));
  return results.flatMap((result) =>
    Object.entries(result.operations).map(([operation, figures]) => ({
      result,
      operation,
      figures,
      family: families.get(result.config.target) ?? result.config.target,
    })),
  );
}

/** What a reader must know before quoting the result. */
export function caveats(result: Result): string[] {
  return [...(result.older ? ["older"] : []), ...(result.does_not_fit ? ["does not fit"] : [])];
}

/** Which rows share a chart: one FPGA family, and so one area unit, and one operation. */

import type { Job } from "../api/types";
import type { Row } from "../results/rows";
import { naturalOrder, prefer, unique } from "../ui/lists";

export const ALL = "all";

export type Metric = "latency" | "cycles";

export interface View {
  family: string;
  operation: string;
  scheme: string;
  level: string;
  metric: Metric;
}

export const VIEW_KEYS = ["family", "operation", "scheme", "level", "metric"] as const;

export type Wishes = Partial<Record<keyof View, string>>;

type Submitted = Pick<Job, "result_id">;

export interface Selection {
  view: View;
  options: { [Key in keyof View]: View[Key][] };
  unit: string;
  /** The rows of this family and operation, whatever the other choices. */
  comparable: Row[];
  plotted: Row[];
  /** Rows that match, but can be plotted only in cycles. */
  clockless: number;
}

const hasClock = (row: Row) => row.figures.latency_us !== null;
const levelOf = (row: Row) => String(row.result.config.level ?? "none");
const offered = (rows: Row[], read: (row: Row) => string) =>
  unique(rows.map(read)).sort(naturalOrder);

/**
 * The row that the chart shows until the user chooses: that of the last job submitted, so that
 * neither a job answered from earlier runs nor an earlier job that ends later hides it.
 */
function latest(rows: Row[], jobs: readonly Submitted[]): Row | undefined {
  const ofJobs = jobs.map((job) => rows.find((row) => row.result.id === job.result_id));
  return ofJobs.find(Boolean) ?? rows[0];
}

/** Both lists are newest first. Null if no result has an area. */
export function select(all: Row[], jobs: readonly Submitted[], wishes: Wishes): Selection | null {
  const rows = all.filter((row) => row.result.area);
  const families = offered(rows, (row) => row.family);
  const family = prefer(families, wishes.family, latest(rows, jobs)?.family);
  const ofFamily = rows.filter((row) => row.family === family);

  const operations = offered(ofFamily, (row) => row.operation);
  const operation = prefer(operations, wishes.operation, latest(ofFamily, jobs)?.operation);
  const comparable = ofFamily.filter((row) => row.operation === operation);

  const schemes = [ALL, ...offered(comparable, (row) => row.result.config.scheme)];
  const scheme = prefer(schemes, wishes.scheme) ?? ALL;
  const ofScheme = comparable.filter((row) => [ALL, row.result.config.scheme].includes(scheme));

  const levels = [ALL, ...offered(ofScheme, levelOf)];
  const level = prefer(levels, wishes.level) ?? ALL;
  const matching = ofScheme.filter((row) => [ALL, levelOf(row)].includes(level));

  const lead = latest(matching, jobs);
  if (!lead?.result.area) return null;
  const metrics: Metric[] = matching.some(hasClock) ? ["latency", "cycles"] : ["cycles"];
  const wished = metrics.find((each) => each === wishes.metric);
  const metric = wished ?? (hasClock(lead) ? "latency" : "cycles");
  const plotted = metric === "latency" ? matching.filter(hasClock) : matching;

  return {
    view: { family: lead.family, operation: lead.operation, scheme, level, metric },
    options: {
      family: families,
      operation: operations,
      scheme: schemes,
      level: levels,
      metric: metrics,
    },
    unit: lead.result.area.unit,
    comparable,
    plotted,
    clockless: matching.length - plotted.length,
  };
}

import classes from "./detail.module.css";

/** Formats a fraction as a percentage. Only exactly 0 and exactly 1 read as 0% and 100%. */
export function formatShare(part: number, whole: number): string {
  const percent = whole ? (100 * part) / whole : 0;
  if (percent > 0 && percent < 0.1) return "<0.1%";
  if (percent > 99.9 && percent < 100) return ">99.9%";
  if (percent > 100 && percent < 100.1) return ">100%";
  return `${percent.toFixed(1)}%`;
}

/** A bar with its percentage. */
export function Share({ part, whole }: { part: number; whole: number }) {
  return (
    <span className={classes.share} data-over={part > whole || undefined}>
      <span>
        <span style={{ width: `${whole ? Math.min(100, (100 * part) / whole) : 0}%` }} />
      </span>
      {formatShare(part, whole)}
    </span>
  );
}

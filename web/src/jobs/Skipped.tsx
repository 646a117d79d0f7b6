import { Text } from "@mantine/core";

import type { Sweep } from "../api/types";
import { formatCount, plural } from "../ui/format";
import classes from "./jobs.module.css";

/** The combinations that a sweep leaves out, gathered by their reason. */
export function Skipped({ skipped }: { skipped: Sweep["skipped"] }) {
  if (skipped.length === 0) return null;
  return (
    <div>
      <Text size="sm" fw={500}>
        {plural(skipped.length, "combination")} skipped
      </Text>
      <ul className={classes.skipped} aria-label="Skipped combinations" tabIndex={0}>
        {[...Map.groupBy(skipped, ({ reason }) => reason)].map(([reason, { length }]) => (
          <li key={reason}>
            {reason}
            {length > 1 && ` (${formatCount(length)} times)`}
          </li>
        ))}
      </ul>
    </div>
  );
}

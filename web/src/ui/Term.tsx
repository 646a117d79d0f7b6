import { Tooltip } from "@mantine/core";

import classes from "./detail.module.css";

/** A figure's name, which shows its definition on hover, focus or touch. */
export function Term({ children, definition }: { children: string; definition?: string }) {
  if (!definition) return children;
  return (
    <Tooltip
      label={definition}
      multiline
      maw={340}
      events={{ hover: true, focus: true, touch: true }}
    >
      <button type="button" className={classes.term}>
        {children}
      </button>
    </Tooltip>
  );
}

import type { ReactNode } from "react";

import classes from "./ui.module.css";

interface Props {
  label: string;
  maxHeight?: number;
  children: ReactNode;
}

/** Lets a large table scroll, by keyboard too. */
export function Scroller({ label, maxHeight, children }: Props) {
  return (
    <div
      className={classes.scroller}
      style={{ maxHeight }}
      role="group"
      aria-label={label}
      tabIndex={0}
    >
      {children}
    </div>
  );
}

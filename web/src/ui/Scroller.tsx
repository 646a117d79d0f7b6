import type { ReactNode } from "react";

import classes from "./ui.module.css";

/** Lets a wide table scroll sideways, by keyboard too. */
export function Scroller({ label, children }: { label: string; children: ReactNode }) {
  return (
    <div className={classes.scroller} role="group" aria-label={label} tabIndex={0}>
      {children}
    </div>
  );
}

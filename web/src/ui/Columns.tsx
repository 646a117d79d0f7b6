import type { ReactNode } from "react";

import classes from "./detail.module.css";

/** Stacks of panels: side by side in a wide window, and one below the other in a narrow one. */
export function Columns({ children }: { children: ReactNode }) {
  return <div className={classes.columns}>{children}</div>;
}

import { Fragment, type ReactNode } from "react";

import { DASH } from "./format";
import classes from "./ui.module.css";

export function Facts({ facts }: { facts: Record<string, ReactNode> }) {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).map(([name, value]) => (
        <Fragment key={name}>
          <dt>{name}</dt>
          <dd>{value ?? DASH}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

import { Fragment, type ReactNode } from "react";

import { DASH } from "./format";
import { Term } from "./Term";
import classes from "./ui.module.css";

interface Props {
  facts: Record<string, ReactNode>;
  definitions?: Record<string, string>;
}

export function Facts({ facts, definitions }: Props) {
  return (
    <dl className={classes.facts}>
      {Object.entries(facts).map(([name, value]) => (
        <Fragment key={name}>
          <dt>
            <Term definition={definitions?.[name]}>{name}</Term>
          </dt>
          <dd>{value ?? DASH}</dd>
        </Fragment>
      ))}
    </dl>
  );
}

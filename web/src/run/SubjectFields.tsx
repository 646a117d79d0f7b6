import { Choice } from "../ui/Choice";
import { DASH } from "../ui/format";
import type { FieldsProps } from "./fields";
import classes from "./run.module.css";

/** Scheme, level and parallelism: enough for a job. */
export function SubjectFields({ choices, draft, change }: FieldsProps) {
  const main = choices.params.find(({ name }) => name === choices.design.parallelism);
  return (
    <div className={classes.subject}>
      <Choice
        label="Scheme"
        value={choices.set.scheme}
        options={choices.schemes}
        onChange={(scheme) => change({ scheme })}
      />
      <Choice
        label="Level"
        value={choices.set.level}
        options={choices.levels}
        describe={(level) => String(level ?? DASH)}
        disabled={choices.set.level === null}
        onChange={(level) => change({ level })}
      />
      <Choice
        label="Parallelism"
        value={main?.value ?? DASH}
        options={main?.options ?? [DASH]}
        disabled={!main}
        onChange={(value) => main && change({ params: { ...draft.params, [main.name]: value } })}
      />
      {main && (
        <p className={classes.hint}>
          Parallelism sets <b>{main.name}</b>. {main.summary}
        </p>
      )}
    </div>
  );
}

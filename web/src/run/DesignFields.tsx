import { Choice } from "../ui/Choice";
import type { FieldsProps } from "./fields";
import classes from "./run.module.css";

export function DesignFields({ choices, draft, change, refused }: FieldsProps) {
  const { design } = choices;
  const others = choices.params.filter(({ name }) => name !== design.parallelism);
  return (
    <div className={classes.fields}>
      <Choice
        label="Design"
        value={design.name}
        options={choices.designs}
        error={refused === "design"}
        onChange={(name) => change({ design: name })}
      />
      <Choice
        label="Set"
        value={choices.set.name}
        options={choices.sets.map(({ name }) => name)}
        error={refused === "set"}
        onChange={(set) => change({ set })}
      />
      <p className={classes.hint}>
        <b>{design.title}</b>. {design.summary}
      </p>
      {others.map(({ name, summary, options, value }) => (
        <Choice
          key={name}
          classNames={{ root: classes.param, label: classes.wide }}
          label={name}
          description={summary}
          value={value}
          options={options}
          error={refused === `params.${name}`}
          onChange={(chosen) => change({ params: { ...draft.params, [name]: chosen } })}
        />
      ))}
    </div>
  );
}

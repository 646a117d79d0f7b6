import { Checkbox, NumberInput, Stack, TextInput } from "@mantine/core";

import { Choice } from "../ui/Choice";
import type { FieldsProps } from "./fields";
import classes from "./run.module.css";

export function FlowFields({ choices, draft, change, refused }: FieldsProps) {
  const { target, until } = choices;
  const synthesizes = until !== "simulate";
  return (
    <div className={classes.fields}>
      <Choice
        label="Target"
        description={target.title}
        value={target.name}
        options={choices.targets.map(({ name }) => name)}
        onChange={(name) => change({ target: name })}
      />
      <Choice
        label="Until"
        description="The last stage to run."
        value={until}
        options={target.stages}
        onChange={(stage) => change({ until: stage })}
      />
      <NumberInput
        label="Seeds"
        description="Routing runs; the clock is their median."
        min={1}
        allowDecimal={false}
        allowNegative={false}
        hideControls
        disabled={until !== "route"}
        value={until === "route" ? draft.seeds : 1}
        error={refused === "seeds"}
        onChange={(seeds) => change({ seeds })}
      />
      <TextInput
        label="Label"
        description="Optional; shown with the result."
        value={draft.label}
        error={refused === "label"}
        onChange={(event) => change({ label: event.currentTarget.value })}
      />
      <Stack gap="xs" className={classes.wide}>
        <Checkbox
          label="Let synthesis use DSP blocks"
          disabled={!synthesizes}
          checked={synthesizes && draft.dsp}
          onChange={(event) => change({ dsp: event.currentTarget.checked })}
        />
        <Checkbox
          label="Verify the netlist too"
          disabled={!synthesizes}
          checked={synthesizes && draft.verifyNetlist}
          onChange={(event) => change({ verifyNetlist: event.currentTarget.checked })}
        />
      </Stack>
    </div>
  );
}

import { Checkbox, Group } from "@mantine/core";

import { figureTitle } from "../results/figures";
import { Choice } from "../ui/Choice";
import { toggled } from "../ui/lists";
import { setUrlParams } from "../ui/useUrlParams";
import { colouring, guides } from "./chartSpec";
import type { Selection } from "./selection";
import { changeView, COLOURINGS, type View } from "./view";

export function ChartControls({ view, selection }: { view: View; selection: Selection }) {
  const { axes, units } = selection;
  return (
    <Group gap="xs" align="flex-end" style={{ columnGap: 16 }}>
      {(
        [
          ["y", "Vertical"],
          ["x", "Horizontal"],
        ] as const
      ).map(([axis, label]) => (
        <Group key={axis} gap={8} align="flex-end" wrap="nowrap">
          <Choice
            size="xs"
            w={130}
            label={`${label} axis`}
            value={selection[axis]}
            options={axes}
            describe={(key) => figureTitle(key, units)}
            onChange={(key) => changeView({ [axis]: key })}
          />
          <Checkbox
            size="xs"
            mb={7}
            label="Log"
            aria-label={`Logarithmic ${label.toLowerCase()} axis`}
            checked={!view.linear.includes(axis)}
            onChange={() => changeView({ linear: toggled(view.linear, axis).join(",") })}
          />
        </Group>
      ))}
      <Choice
        size="xs"
        w={130}
        label="Colour by"
        value={colouring(view, selection)}
        options={COLOURINGS}
        describe={(name) => (name === "both" ? "design and set" : name)}
        onChange={(colour) => setUrlParams({ colour })}
      />
      <Checkbox
        size="xs"
        mb={7}
        label="Published designs"
        checked={view.published}
        onChange={() => changeView({ published: view.published ? null : "1" })}
      />
      {guides(selection) && (
        <Checkbox
          size="xs"
          mb={7}
          label="Guide lines"
          checked={view.guides}
          onChange={() => setUrlParams({ guides: view.guides ? "0" : null })}
        />
      )}
    </Group>
  );
}

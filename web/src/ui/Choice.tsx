import { NativeSelect, type NativeSelectProps } from "@mantine/core";

interface Props<Value> extends Omit<NativeSelectProps, "value" | "onChange" | "data"> {
  value: Value;
  options: readonly Value[];
  describe?: (value: Value) => string;
  onChange: (value: Value) => void;
}

/** A select that hands back the option itself, so that numbers and booleans keep their type. */
export function Choice<Value extends string | number | boolean | null>({
  value,
  options,
  describe = String,
  onChange,
  ...rest
}: Props<Value>) {
  return (
    <NativeSelect
      value={String(value)}
      data={options.map((option) => ({ value: String(option), label: describe(option) }))}
      onChange={({ currentTarget }) => {
        const chosen = options[currentTarget.selectedIndex];
        if (chosen !== undefined) onChange(chosen);
      }}
      {...rest}
    />
  );
}

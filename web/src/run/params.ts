import type { Design, Parameter, Scalar } from "../api/types";
import { prefer } from "../ui/lists";

export interface ParamField {
  name: string;
  summary: string;
  options: Scalar[];
  value: Scalar;
}

/** The parameters that exist for this set and these wishes, by the rules that the server applies. */
export function paramFields(
  design: Design,
  set: string,
  wishes: Record<string, Scalar>,
): ParamField[] {
  const fields: ParamField[] = [];
  const chosen = (name: string | null) => fields.find((field) => field.name === name)?.value;
  const exists = (param: Parameter) =>
    Object.entries(param.only_when).every(([name, value]) => chosen(name) === value);

  for (const [name, param] of Object.entries(design.params)) {
    const options = param.values_by_set[set] ?? param.values;
    const value = prefer(options, wishes[name], chosen(param.follows), param.default);
    if (value !== undefined && exists(param)) {
      fields.push({ name, summary: param.summary, options, value });
    }
  }
  return fields;
}

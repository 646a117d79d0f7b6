/** From what the user has touched to a whole configuration that the catalogue offers. */

import type { JobRequest, Scalar, Stage } from "../api/types";
import type { Catalogue } from "../catalogue/queries";
import { prefer, unique } from "../ui/lists";
import { paramFields } from "./params";

/** A wish that is no longer on offer gives way to the default, and returns when it is again. */
export interface Draft {
  scheme?: string;
  level?: number | null;
  design?: string;
  set?: string;
  params: Record<string, Scalar>;
  target?: string;
  until?: Stage;
  seeds: number | string;
  dsp: boolean;
  verifyNetlist: boolean;
  label: string;
}

export const BLANK: Draft = { params: {}, seeds: 1, dsp: false, verifyNetlist: false, label: "" };

export type Choices = NonNullable<ReturnType<typeof resolveDraft>>;

/** Each field's value and options; null if the catalogue is empty. */
export function resolveDraft(catalogue: Catalogue, draft: Draft) {
  const schemes = unique(catalogue.sets.map((set) => set.scheme));
  const scheme = prefer(schemes, draft.scheme);
  const ofScheme = catalogue.sets.filter((set) => set.scheme === scheme);

  const levels = unique(ofScheme.map((set) => set.level)).sort((a, b) => (a ?? 0) - (b ?? 0));
  const level = prefer(levels, draft.level);
  const ofLevel = ofScheme.filter((set) => set.level === level);

  const designs = unique(ofLevel.flatMap((set) => set.designs));
  const design = catalogue.designs.find(({ name }) => name === prefer(designs, draft.design));
  const sets = ofLevel.filter(({ name }) => design?.sets.includes(name));
  const set = sets.find(({ name }) => name === draft.set) ?? sets[0];

  const { targets } = catalogue;
  const target = targets.find(({ name }) => name === draft.target) ?? targets[0];
  const until = target && prefer(target.stages, draft.until, target.stages.at(-1));
  if (!design || !set || !target || !until) return null;

  const params = paramFields(design, set.name, draft.params);
  return { schemes, levels, designs, design, sets, set, params, targets, target, until };
}

/** Exactly what the form shows: an option that the last stage disables is not sent. */
export function jobRequest(choices: Choices, draft: Draft): JobRequest {
  const synthesizes = choices.until !== "simulate";
  return {
    design: choices.design.name,
    set: choices.set.name,
    params: Object.fromEntries(choices.params.map(({ name, value }) => [name, value])),
    target: choices.target.name,
    until: choices.until,
    seeds: choices.until === "route" ? draft.seeds : 1,
    dsp: synthesizes && draft.dsp,
    verify_netlist: synthesizes && draft.verifyNetlist,
    label: draft.label,
  };
}

import { figureNamed, inSentence } from "../results/figures";
import { meanWords } from "../results/rows";
import type { Core, Overview } from "./queries";

/** A figure's heading within a sentence, with what "AT" stands for. */
function noun(name: string): string {
  return name === "at" ? "area × time (AT)" : inSentence(figureNamed(name).heading);
}

/** Such as "lowest latency", "highest clock" or "smallest signature". */
export function superlative(name: string): string {
  const { better, unit } = figureNamed(name);
  const least = unit === "bytes" || unit === "{area}" ? "smallest" : "lowest";
  return `${better === "higher" ? "highest" : least} ${noun(name)}`;
}

/** A figure's unit on the overview's target, or "" if its heading says it. */
export function unitOf(name: string, { target }: Overview): string {
  return figureNamed(name).unit?.replace("{area}", target.unit) ?? "";
}

export function capitalised(text: string): string {
  return text.charAt(0).toUpperCase() + text.slice(1);
}

const NO_MEMORY = "without its memory";

/** What must be said beside a core's figures. */
export function caveatsOf(core: Core | null): string[] {
  return [
    core?.older && "older",
    core?.too_large && "too large for this part",
    core?.config.revision && "upload",
    core?.caution,
  ].filter((each) => typeof each === "string");
}

/** The same beside its bars of one figure, without what its label says already. */
export function barCaveat(core: Core | null, figure: string, label: string): string {
  const { per_operation, unit } = figureNamed(figure);
  const means = Object.entries(core?.figures.operations ?? {}).flatMap(([name, values]) =>
    per_operation && meanWords(values) ? [`mean time of ${name}`] : [],
  );
  const lacksMemory = core?.memory.area !== undefined && unit?.includes("{area}");
  const caveats = caveatsOf(core).filter((text) => !label.endsWith(`(${text})`));
  const memory = lacksMemory && !core.caution?.includes(NO_MEMORY) ? [NO_MEMORY] : [];
  return [...caveats, ...means, ...memory].join(", ");
}

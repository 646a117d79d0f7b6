import type { Result } from "../../api/types";

type Module = NonNullable<Result["modules"]>[number];

export interface ModuleRow extends Module {
  copies: number;
}

/** A row for each instance, most LUTs first. The copies that a generate loop makes share one. */
export function moduleRows(modules: readonly Module[]): ModuleRow[] {
  const rows = new Map<string, ModuleRow>();
  for (const { instance: path, module, ...used } of modules) {
    const instance = path.slice(path.indexOf(".") + 1);
    const pattern = instance.replace(/\[\d+\]/g, "[*]");
    const key = `${pattern} ${module}`;
    const row = rows.get(key);
    if (!row) {
      rows.set(key, { instance, module, copies: 1, ...used });
      continue;
    }
    for (const name of ["lut", "ff", "bram", "dsp"] as const) row[name] += used[name];
    row.instance = pattern;
    row.copies += 1;
  }
  return [...rows.values()].sort((a, b) => b.lut - a.lut);
}

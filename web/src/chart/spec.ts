/** What a chart shows. The screen and the exported image are both drawn from this alone. */

export type Range = readonly [low: number, high: number];

export interface Axis {
  title: string;
  log: boolean;
  /** By default it holds every mark. */
  range?: Range;
  /** By default round numbers. */
  ticks?: number[];
  /** A cap, drawn as a line. */
  limit?: number;
}

export interface Mark {
  id: string;
  /** Null puts it in the gutter on the right, for a mark that has only a height. */
  x: number | null;
  y: number;
  xSpread?: Range;
  ySpread?: Range;
}

export interface Series {
  name: string;
  /** A number picks a colour and a shape. */
  style: number | "faint";
  /** Others' work, which is drawn with stars. */
  foreign?: boolean;
  hollow?: boolean;
  joined?: boolean;
  marks: Mark[];
}

export interface Spot {
  x: number;
  y: number;
}

export interface ChartSpec {
  x: Axis;
  y: Axis;
  series: Series[];
  /** Staircases, each in its series' colour if it has only one. */
  fronts?: { corners: Spot[]; style?: number }[];
  /** Lines along which x × y × `scale` stays the same. */
  guides?: { name: string; scale: number };
  best?: Spot[];
  /** The most important first, since one that would cover another is left out. */
  labels?: (Spot & { text: string })[];
  /** The caption of the gutter. */
  gutter?: string;
  /** What a reader of the exported image must know. */
  notes: string[];
  /** Only for the image, where no table stands beside the chart. */
  footnotes?: string[];
}

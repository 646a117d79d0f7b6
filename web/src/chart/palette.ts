export type Theme = "light" | "dark";

/** Okabe and Ito's colours for colour-blind readers, less the yellow, which fails on white. */
const COLOURS: Record<Theme, string[]> = {
  light: ["#0072b2", "#d55e00", "#009e73", "#cc79a7", "#e69f00", "#56b4e9", "#000000"],
  dark: ["#56b4e9", "#e69f00", "#009e73", "#cc79a7", "#d55e00", "#0072b2", "#ffffff"],
};

/** Nine shapes against seven colours: a pair recurs only after 63 series. */
const SHAPES = [
  "circle",
  "square",
  "diamond",
  "triangle-up",
  "cross",
  "triangle-down",
  "x",
  "star",
  "hourglass",
];

export const INK = {
  light: { text: "#212529", grid: "#e9ecef", axis: "#868e96", paper: "#ffffff" },
  dark: { text: "#c9c9c9", grid: "#3b3b3b", axis: "#828282", paper: "#242424" },
};

export function seriesStyle(index: number, theme: Theme) {
  const colours = COLOURS[theme];
  return { colour: colours[index % colours.length], shape: SHAPES[index % SHAPES.length] ?? "" };
}

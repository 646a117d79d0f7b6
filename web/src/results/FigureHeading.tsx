import { type FigureKey, FIGURES } from "./figures";

/** A column's heading, with its unit underneath and its definition at hand. */
export function FigureHeading({
  figure,
  unit,
  arrow = "",
}: {
  figure: FigureKey;
  unit: string;
  arrow?: string;
}) {
  const { heading, definition, unit: unitOf } = FIGURES[figure];
  return (
    <span title={definition}>
      {heading}
      <span aria-hidden>{arrow}</span>
      {unitOf && <small>{unitOf(unit)}</small>}
    </span>
  );
}

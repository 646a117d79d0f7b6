import { type FigureKey, FIGURES, figureUnit } from "./figures";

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
  const { heading, definition } = FIGURES[figure];
  const measure = figureUnit(figure, unit);
  return (
    <span title={definition}>
      {heading}
      <span aria-hidden>{arrow}</span>
      {measure && <small>{measure}</small>}
    </span>
  );
}

import { type FigureKey, figureNamed, figureUnit, type Units } from "./figures";

/** A column's heading, with its unit underneath and its definition on hover. */
export function FigureHeading({
  figure,
  units,
  arrow = "",
}: {
  figure: FigureKey;
  units: Units;
  arrow?: string;
}) {
  const { heading, definition } = figureNamed(figure);
  const measure = figureUnit(figure, units);
  return (
    <span title={definition}>
      {heading}
      <span aria-hidden>{arrow}</span>
      {measure && <small>{measure}</small>}
    </span>
  );
}

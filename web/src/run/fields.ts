import type { Choices, Draft } from "./draft";

/** What each group of the form's fields is given. */
export interface FieldsProps {
  choices: Choices;
  draft: Draft;
  change: (changes: Partial<Draft>) => void;
  /** The field that the server has refused, by its name in the API. */
  refused: string | null;
}

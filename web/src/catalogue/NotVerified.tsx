import { Notice } from "../ui/Notice";

/** For the pages of a design without a model, and of its jobs and results. */
export function NotVerified() {
  return (
    <Notice color="orange" title="Not verified">
      No model checks what this design computes. It has area and clock only, and is ranked with
      nothing.
    </Notice>
  );
}

import { Alert, Button } from "@mantine/core";
import { Component, type ReactNode } from "react";

/** Shows an error in place of a page that fails, as after an upgrade has replaced its code. */
export class PageBoundary extends Component<{ children: ReactNode }, { error?: Error }> {
  override state: { error?: Error } = {};

  static getDerivedStateFromError(error: Error) {
    return { error };
  }

  override render() {
    if (!this.state.error) return this.props.children;
    return (
      <Alert color="red" title="Could not show this page">
        <div>{this.state.error.message}</div>
        <Button mt="xs" size="xs" variant="default" onClick={() => location.reload()}>
          Reload
        </Button>
      </Alert>
    );
  }
}

import { Alert, Button, Skeleton } from "@mantine/core";
import type { UseQueryResult } from "@tanstack/react-query";
import type { ReactNode } from "react";

interface Props<Data> {
  query: UseQueryResult<Data>;
  /** Completes "Loading ..." and "Could not load ...". */
  what: string;
  height?: number;
  /** Shows no warning if a refresh fails. For data that does not mislead when it is old. */
  quietWhenStale?: boolean;
  children: (data: Data) => ReactNode;
}

/** Shows a query's data, or its loading or error state. Stale data stays, with a warning. */
export function Loaded<Data>({ query, what, height = 160, quietWhenStale, children }: Props<Data>) {
  if (query.data !== undefined) {
    return (
      <>
        {query.error && !quietWhenStale && (
          <Alert color="yellow" py="xs">
            Could not refresh {what}, so this may be out of date. {query.error.message}
          </Alert>
        )}
        {children(query.data)}
      </>
    );
  }
  if (!query.error)
    return <Skeleton height={height} role="status" aria-label={`Loading ${what}`} />;
  return (
    <Alert color="red" title={`Could not load ${what}`}>
      <div>{query.error.message}</div>
      <Button mt="xs" size="xs" variant="default" onClick={() => void query.refetch()}>
        Try again
      </Button>
    </Alert>
  );
}

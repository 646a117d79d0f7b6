import { Drawer } from "@mantine/core";
import type { ReactNode } from "react";

import { setUrlParams, useUrlParams } from "./useUrlParams";

interface Props {
  param: string;
  title: string;
  children: (id: string) => ReactNode;
}

/** A drawer that is open while the URL has `param`. */
export function UrlDrawer({ param, title, children }: Props) {
  const id = useUrlParams().get(param);
  return (
    <Drawer
      opened={Boolean(id)}
      onClose={() => setUrlParams({ [param]: null })}
      title={title}
      position="right"
      size={760}
    >
      {id && children(id)}
    </Drawer>
  );
}

import { Anchor, type AnchorProps, Button, type ButtonProps } from "@mantine/core";
import { Link, type LinkProps } from "react-router";

type Destination = Pick<LinkProps, "to" | "children" | "aria-label">;

export function TextLink(props: AnchorProps & Destination) {
  return <Anchor component={Link} inherit {...props} />;
}

export function ButtonLink(props: ButtonProps & Destination) {
  return <Button component={Link} size="xs" variant="default" {...props} />;
}

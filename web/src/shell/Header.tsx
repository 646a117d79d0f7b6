import {
  Container,
  Group,
  NativeSelect,
  useMantineColorScheme,
  type MantineColorScheme,
} from "@mantine/core";
import { Link, NavLink } from "react-router";

import { TokenButton } from "../access/TokenButton";
import logo from "../logo.svg";
import { PAGES } from "./pages";
import classes from "./shell.module.css";

const THEMES = [
  { value: "auto", label: "System" },
  { value: "light", label: "Light" },
  { value: "dark", label: "Dark" },
];

export function Header() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <header className={classes.header}>
      <Container size={1600} className={classes.bar}>
        <Link to="/" className={classes.brand}>
          <img src={logo} alt="" width={24} height={24} />
          pqhw
        </Link>
        <nav aria-label="Pages" className={classes.links}>
          {PAGES.filter(({ link }) => link).map(({ path, link }) => (
            <NavLink key={path} to={path}>
              {link}
            </NavLink>
          ))}
          <a href="/docs">API</a>
        </nav>
        <Group gap="xs" ml="auto" py={6}>
          <TokenButton />
          <NativeSelect
            size="xs"
            aria-label="Theme"
            value={colorScheme}
            onChange={(event) => setColorScheme(event.currentTarget.value as MantineColorScheme)}
            data={THEMES}
          />
        </Group>
      </Container>
    </header>
  );
}

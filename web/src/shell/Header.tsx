import { Anchor, Group, SegmentedControl, Text, Title, useMantineColorScheme } from "@mantine/core";

import { TokenButton } from "../access/TokenButton";
import logo from "../logo.svg";

export function Header() {
  const { colorScheme, setColorScheme } = useMantineColorScheme();
  return (
    <Group component="header" justify="space-between" py="sm">
      <Group gap="sm">
        <img src={logo} alt="" width={28} height={28} />
        <Title order={1} size="h3">
          pqhw
        </Title>
        <Text size="sm" c="dimmed" visibleFrom="md">
          Benchmarks of post-quantum cryptography hardware
        </Text>
      </Group>
      <Group>
        <Anchor href="/docs" size="sm">
          API reference
        </Anchor>
        <TokenButton />
        <SegmentedControl
          size="xs"
          aria-label="Theme"
          value={colorScheme}
          onChange={setColorScheme}
          data={[
            { value: "auto", label: "System" },
            { value: "light", label: "Light" },
            { value: "dark", label: "Dark" },
          ]}
        />
      </Group>
    </Group>
  );
}

import { createTheme, type CSSVariablesResolver } from "@mantine/core";

const helpBelow = {
  defaultProps: { inputWrapperOrder: ["label", "input", "description", "error"] },
};
const dialog = {
  defaultProps: { closeButtonProps: { "aria-label": "Close" } },
  styles: { title: { fontWeight: 700, fontSize: "var(--mantine-font-size-lg)" } },
};

export const theme = createTheme({
  primaryColor: "indigo",
  primaryShade: 8,
  defaultRadius: "sm",
  fontFamily: "system-ui, sans-serif",
  headings: { fontFamily: "system-ui, sans-serif", fontWeight: "600" },
  respectReducedMotion: true,
  components: {
    Badge: {
      defaultProps: { variant: "light", size: "sm", radius: "sm", tt: "none", miw: "max-content" },
    },
    Table: { defaultProps: { tabularNums: true, verticalSpacing: 6 } },
    NativeSelect: helpBelow,
    NumberInput: helpBelow,
    TextInput: helpBelow,
    Drawer: dialog,
    Modal: dialog,
  },
});

/** Mantine's own dimmed, error and link colours fall short of WCAG AA contrast. */
export const cssVariables: CSSVariablesResolver = () => ({
  variables: {},
  light: {
    "--page-background": "#f4f5f7",
    "--mantine-color-dimmed": "#5c636b",
    "--mantine-color-error": "#c92a2a",
    "--mantine-color-teal-light-color": "#065f46",
    "--mantine-color-red-light-color": "#a51d1d",
  },
  dark: {
    "--page-background": "#191919",
    "--mantine-color-dimmed": "#a3a3a3",
    "--mantine-color-error": "#ff8787",
    "--mantine-color-anchor": "#91a7ff",
  },
});

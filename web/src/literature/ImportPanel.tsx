import { Alert, Button, Code, Group, Input, Stack, Text, TextInput } from "@mantine/core";
import { type SyntheticEvent, useState } from "react";

import { Choice } from "../ui/Choice";
import { formatMoment, plural } from "../ui/format";
import { Loaded } from "../ui/Loaded";
import { Panel } from "../ui/Panel";
import { setUrlParams } from "../ui/useUrlParams";
import {
  type DecimalMark,
  type Import,
  useImportFile,
  useImports,
  useRemoveImport,
} from "./queries";

const EXAMPLE = `design,set,operation,device,lut,ff,bram,dsp,fmax_mhz,cycles
my core,ntruhrss701,mul,xczu7ev,9500,10400,0,0,550,1583`;
const MARKS = { "": "As the file shows", point: "Point (1.5)", comma: "Comma (1,5)" };

export function ImportPanel() {
  const [file, setFile] = useState<File>();
  const [name, setName] = useState("");
  const [decimal, setDecimal] = useState<DecimalMark | "">("");
  const upload = useImportFile();
  const fileName = file?.name.replace(/\.\w+$/, "") ?? "";

  function submit(event: SyntheticEvent) {
    event.preventDefault();
    if (file) upload.mutate({ file, name: name.trim() || fileName, decimal: decimal || undefined });
  }

  return (
    <Panel title="Import your own rows">
      <Text size="sm" c="dimmed">
        A CSV file from any spreadsheet, with a design, a set, an operation and at least one figure
        in each row. The CSV export of this page has every column.
      </Text>
      <Code block tabIndex={0}>
        {EXAMPLE}
      </Code>
      <Group component="form" align="flex-end" gap="xs" onSubmit={submit}>
        <Input.Wrapper size="xs" label="CSV file" id="import-file">
          <input
            id="import-file"
            type="file"
            accept=".csv,.tsv,.txt"
            style={{ display: "block", height: 30, fontSize: "var(--mantine-font-size-sm)" }}
            onChange={({ currentTarget }) => {
              setFile(currentTarget.files?.[0]);
              upload.reset();
            }}
          />
        </Input.Wrapper>
        <TextInput
          size="xs"
          label="Source name"
          placeholder={fileName}
          maxLength={200}
          value={name}
          onChange={({ currentTarget }) => setName(currentTarget.value)}
        />
        <Choice<DecimalMark | "">
          size="xs"
          label="Decimal mark"
          value={decimal}
          options={["", "point", "comma"]}
          describe={(mark) => MARKS[mark]}
          onChange={setDecimal}
        />
        <Button type="submit" size="xs" disabled={!file} loading={upload.isPending}>
          Import
        </Button>
      </Group>
      {upload.error && (
        <Alert color="red" title="Nothing was imported">
          {upload.error.message}
        </Alert>
      )}
      {upload.data && (
        <Alert color="green" role="status" py="xs">
          {plural(upload.data.rows, "row")} {upload.data.new ? "imported." : "were there already."}
        </Alert>
      )}
      <Loaded query={useImports()} what="the imports" height={30}>
        {(imports) => (
          <Stack gap={4}>
            {imports.map((each) => (
              <ImportLine key={each.id} stored={each} />
            ))}
          </Stack>
        )}
      </Loaded>
    </Panel>
  );
}

function ImportLine({ stored }: { stored: Import }) {
  const removal = useRemoveImport();
  const rows = plural(stored.rows, "row");
  const remove = () => {
    if (!confirm(`Remove the ${rows} of ${stored.name}?`)) return;
    removal.mutate(stored.id, { onSuccess: () => setUrlParams({ page: null }) });
  };
  return (
    <Group gap="xs">
      <Text size="sm" style={{ overflowWrap: "anywhere" }}>
        <b>{stored.name}</b>: {rows}, {formatMoment(stored.created_at)}
      </Text>
      <Button
        size="compact-xs"
        variant="default"
        aria-label={`Remove ${stored.name}`}
        loading={removal.isPending}
        onClick={remove}
      >
        Remove
      </Button>
      {removal.error && (
        <Text size="sm" role="alert">
          {removal.error.message}
        </Text>
      )}
    </Group>
  );
}

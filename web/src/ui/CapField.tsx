import { TextInput } from "@mantine/core";
import { useRef } from "react";

interface Props {
  label: string;
  /** As it was typed. The server reads it, so it may be like 20k. */
  text: string;
  isUnread: boolean;
  placeholder?: string;
  className?: string;
  /** Puts the text into the URL. With `replace`, it is no new step for the Back button. */
  onType: (text: string, options: { replace: boolean }) => void;
}

/** A field for the upper limit on a figure. One stretch of typing is one step for Back. */
export function CapField({ text, isUnread, placeholder = "No limit", onType, ...input }: Props) {
  const urlAfterLastKey = useRef<string>(null);
  return (
    <TextInput
      size="xs"
      autoComplete="off"
      placeholder={placeholder}
      value={text}
      error={isUnread && "Not applied: write 20000, 20,000 or 20k"}
      onBlur={() => (urlAfterLastKey.current = null)}
      onChange={({ currentTarget: { value } }) => {
        onType(value.trim() && value, { replace: urlAfterLastKey.current === location.href });
        urlAfterLastKey.current = location.href;
      }}
      {...input}
    />
  );
}

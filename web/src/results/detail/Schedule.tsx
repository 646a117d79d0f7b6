import type { Result } from "../../api/types";
import { formatCount } from "../../ui/format";
import { Note } from "../../ui/Note";
import { formatShare } from "../../ui/Share";
import { Term } from "../../ui/Term";
import classes from "./result.module.css";
import { ticks } from "./ticks";

type Timelines = Result["schedules"][string];

interface Props {
  schedule: Timelines;
  cycles: number;
  definitions: Record<string, string>;
}

export function Schedule({ schedule, cycles, definitions }: Props) {
  const rows = [
    { name: "input", kind: "stream", activity: schedule.input },
    ...Object.entries(schedule.units).map(([name, activity]) => ({ name, kind: "unit", activity })),
    { name: "output", kind: "stream", activity: schedule.output },
  ];
  return (
    <>
      <table className={classes.schedule} aria-label="Timeline">
        <thead>
          <tr>
            <th scope="col">Cycle</th>
            <th scope="col" className={classes.axis}>
              {ticks(cycles).map((tick) => (
                <span key={tick} style={{ left: `${(100 * tick) / cycles}%` }}>
                  {formatCount(tick)}{" "}
                </span>
              ))}
            </th>
            {["Active", "Share"].map((heading) => (
              <th key={heading} scope="col">
                <Term definition={definitions[heading]}>{heading}</Term>
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {rows.map(({ name, kind, activity }) => (
            <tr key={`${kind} ${name}`} data-kind={kind}>
              <th scope="row">{name}</th>
              <td>
                <Track activity={activity} cycles={cycles} />
              </td>
              <td>{formatCount(activity.active_cycles)}</td>
              <td>{formatShare(activity.active_cycles, cycles)}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <Note>
        The median call. Streams are grey and units blue; they overlap, so their shares do not add
        up. Short pauses are merged into a pale span, which is filled as high as it was active.
      </Note>
    </>
  );
}

function Track({ activity, cycles }: { activity: Timelines["input"]; cycles: number }) {
  const spans = activity.spans.map(([start = 0, end = 0, active = 0]) => ({ start, end, active }));
  const between = (start = 0, end = 0) => `from cycle ${formatCount(start)} to ${formatCount(end)}`;
  const label = spans.length ? between(spans[0]?.start, spans.at(-1)?.end) : "never active";
  return (
    <svg viewBox={`0 0 ${cycles} 1`} preserveAspectRatio="none" role="img" aria-label={label}>
      {ticks(cycles).map((tick) => (
        <line key={tick} x1={tick} x2={tick} y1={-0.2} y2={1.2} />
      ))}
      {spans.map(({ start, end, active }) => {
        const width = end - start;
        return (
          <g key={start}>
            <title>{`Active in ${formatCount(active)} cycles ${between(start, end)}`}</title>
            <rect x={start} width={width} height={1} />
            <rect x={start} width={width} y={1 - active / width} height={active / width} />
          </g>
        );
      })}
    </svg>
  );
}

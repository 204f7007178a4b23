// Reading a sweep's table: a cell's text, its number, its row's error and its scenario.

import type { Failure, Heading, Json, Scenario, Table } from "../../api/types.ts";
import { grouped, percent } from "../../widget/numbers.ts";
import { withValue } from "../../widget/paths.ts";

/** What every view of a table is given. */
export interface TableProps {
  table: Table;
  /** Opens a row's scenario. */
  onOpen(row: number): void;
}

export const headingOf = (table: Table, column: number): Heading =>
  table.headings[column] as Heading;

export const cellAt = (table: Table, row: number, column: number): Json =>
  table.rows[row]?.[column] ?? null;

/** The places of the columns that hold values. */
export const valueColumns = (table: Table): number[] =>
  [...table.columns.keys()].slice(table.axes.length);

/** A number as people read it. As in the wasm's own text, only zero is written as zero. */
export function showNumber(number: number, { unit, doubt = 0 }: Partial<Heading> = {}): string {
  if (doubt > 0.001 && number < 0.001) return `<${Math.round(doubt * 1000) / 10}%`;
  if (doubt > 0.001 && number > 0.999) return `>${Math.round((1 - doubt) * 1000) / 10}%`;
  if (unit === "chance") return percent(number);
  return number && Math.abs(number) < 0.01
    ? `${Number(number.toPrecision(1))}`.replace("-", "−")
    : grouped(number);
}

export function showCell(table: Table, row: number, column: number): string {
  const { names, unit, doubt } = headingOf(table, column);
  const isField = column < table.axes.length;
  const show = (cell: Json): string => {
    if (Array.isArray(cell)) return cell.map(show).join(", ") || "none";
    if (names && Object.hasOwn(names, `${cell}`)) return names[`${cell}`] as string;
    if (typeof cell === "boolean") return cell ? "yes" : "no";
    if (typeof cell !== "number") return `${cell}`;
    // A field shows just as it was given.
    return isField && cell !== Number(cell.toFixed(2))
      ? `${cell}`
      : showNumber(cell, { unit, doubt });
  };
  const cell = cellAt(table, row, column);
  return cell === null ? (failureOf(table, row) ? "error" : "–") : show(cell);
}

/** Errors come by rising row, so they can be halved. */
export function failureOf({ errors }: Table, row: number): Failure | undefined {
  let [low, high] = [0, errors.length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if ((errors[middle] as Failure).row < row) low = middle + 1;
    else high = middle;
  }
  return errors[low]?.row === row ? errors[low] : undefined;
}

/** Says which row is meant: "Fireball, Journey 2". */
export function placeOf(table: Table, row: number): string {
  // Two bare names would not say which is which.
  const arePaired =
    table.axes.length > 1 && table.axes.every((_, at) => headingOf(table, at).type === "row");
  const part = (_: number, column: number) => {
    const { type, label } = headingOf(table, column);
    return (type === "row" && !arePaired ? "" : `${label} `) + showCell(table, row, column);
  };
  return table.axes.map(part).join(", ");
}

/** A value with its unit, or its row's error. */
export function readingOf(table: Table, row: number, column: number): string {
  const { unit } = headingOf(table, column);
  const hasUnit = unit && unit !== "chance" && typeof cellAt(table, row, column) === "number";
  return (
    failureOf(table, row)?.message ?? showCell(table, row, column) + (hasUnit ? ` ${unit}` : "")
  );
}

/** The plain scenario that gives one row of a swept one. */
export function scenarioOf(
  { sweep, across, solve, ...rest }: Scenario,
  table: Table,
  row: number,
): Scenario {
  const set = (scenario: Scenario, _: number, column: number) =>
    withValue(scenario, table.columns[column] as string, cellAt(table, row, column));
  return table.axes.reduce(set, rest as Scenario);
}

// How strongly each cell of a grid is coloured, and how the keyboard moves about it.

import type { Table } from "../../api/types.ts";
import { headingOf } from "./cells.ts";
import { measures } from "./measures.ts";

export interface Heat {
  least: number;
  most: number;
  /** A few huge figures would otherwise leave all the rest blank. */
  logarithmic: boolean;
  /** From 0 to 1, or NaN for a cell with no figure. */
  of(row: number): number;
}

export function heatOf(table: Table, column: number): Heat {
  const { all, skewed: logarithmic, ...found } = measures(table, column);
  const { unit, type } = headingOf(table, column);
  const { least, most } = unit === "chance" || type === "flag" ? { least: 0, most: 1 } : found;
  const bend = logarithmic ? Math.log1p : (number: number) => number;
  const [low, span] = [bend(least), bend(most) - bend(least) || 1];
  return { least, most, logarithmic, of: (row) => (bend(all[row] as number) - low) / span };
}

export type Spot = [down: number, across: number];

const LEAP = 10;

/** Where a key moves to in a grid of this size, if it is one that moves. */
export function moved(
  { key, shiftKey }: KeyboardEvent,
  [down, across]: Spot,
  [height, width]: Spot,
): Spot | undefined {
  const step = shiftKey ? LEAP : 1;
  const moves: Record<string, Spot> = {
    ArrowUp: [down - step, across],
    ArrowDown: [down + step, across],
    ArrowLeft: [down, across - step],
    ArrowRight: [down, across + step],
    PageUp: [down - LEAP, across],
    PageDown: [down + LEAP, across],
    Home: [down, 0],
    End: [down, width],
  };
  return moves[key] && within(moves[key], [height, width]);
}

export const within = ([down, across]: Spot, [height, width]: Spot): Spot => [
  Math.max(0, Math.min(Math.floor(down), height - 1)),
  Math.max(0, Math.min(Math.floor(across), width - 1)),
];

// Says why a picture has gaps.

import type { VNode } from "preact";
import type { Table } from "../../api/types.ts";
import { grouped } from "../../widget/numbers.ts";
import { placeOf } from "./cells.ts";

export function Failures({ table }: { table: Table }): VNode | null {
  const [first] = table.errors;
  if (!first) return null;
  return (
    <p class="failed">
      No answer for {grouped(table.errors.length)} of {grouped(table.rows.length)}.{" "}
      {placeOf(table, first.row)}: {first.message}
    </p>
  );
}

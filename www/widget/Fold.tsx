import type { ComponentChildren, VNode } from "preact";
import { useState } from "preact/hooks";

interface Props {
  summary: ComponentChildren;
  startsOpen?: boolean;
  /** Opens it, as when an error is inside. It stays open afterwards. */
  reveal?: boolean;
  /** Only called while open, so that a closed fold costs nothing on a keystroke. */
  children: () => ComponentChildren;
}

export function Fold({ summary, startsOpen = false, reveal, children }: Props): VNode {
  const [open, setOpen] = useState(startsOpen);
  if (reveal && !open) setOpen(true);
  return (
    <details open={open} onToggle={(event) => setOpen(event.currentTarget.open)}>
      <summary>{summary}</summary>
      {open && children()}
    </details>
  );
}

// Lets a frame show the answer before the slower parts of a widget follow.

import { useLayoutEffect, useState } from "preact/hooks";

/** Starts as `initial`, and follows `value` once the frame that changed it has been painted. */
export function useAfterPaint<T>(value: T, initial: T = value): T {
  const [painted, setPainted] = useState(initial);
  // `useEffect` stops waiting for the frame after 35 ms, which a slow phone often takes.
  useLayoutEffect(() => {
    if (value !== painted) requestAnimationFrame(() => setTimeout(setPainted, 0, value));
  }, [value, painted]);
  return painted;
}

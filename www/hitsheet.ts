// The one script that a page needs. It turns each `.hitsheet` element into a widget.

import { mountEverywhere } from "./widget/mount.ts";

export * from "./api/index.ts";
export { mount } from "./widget/mount.ts";

// A site that is rendered on a server imports this there too.
if (globalThis.document) mountEverywhere();

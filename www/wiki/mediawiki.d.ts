// As much of MediaWiki as the loader uses.

interface Window {
  mediaWiki?: {
    config: { get(name: string): string };
    hook(name: string): { add(listener: (content: { toArray(): ParentNode[] }) => void): void };
  };
}

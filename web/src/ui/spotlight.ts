/** How the rest of the page points at nodes. The canvas listens. */
export const LIGHT = "greenlight:light";
export const REVEAL = "greenlight:reveal";

const tell = (name: string, detail: string[]) => window.dispatchEvent(new CustomEvent(name, { detail }));

/** An empty list ends it. */
export const light = (nodeIds: string[]) => tell(LIGHT, nodeIds);

/** Selects nodes and brings them into view. */
export const reveal = (nodeIds: string[]) => tell(REVEAL, nodeIds);

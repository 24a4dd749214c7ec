/** While the user moves, or the GPU drives a display and must be handed back within a frame. */
export const SHORT_LAUNCH_MS = 8;
export const LONG_LAUNCH_MS = 50;
/** The most that a tracer takes. */
export const LONGEST_LAUNCH_MS = 60_000;

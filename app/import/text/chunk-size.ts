/** About how much of a file is read at a time: enough to hide a worker's round trip, and little enough to share out. */
export const CHUNK_BYTES: number = 2 * 2 ** 20;

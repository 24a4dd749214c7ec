/**
 * All the work that can run on a worker thread: functions from one plain value to another, each loaded when first used.
 * The typed arrays of a result are moved to the caller, so a task must not keep them.
 */
export const TASKS = {
  decodeDraco: async () => (await import('../gltf/decode-draco')).decodeDraco,
  decodeMeshopt: async () => (await import('../gltf/decode-meshopt')).decodeMeshopt,
  hashRange: async () => (await import('../cloud/hash-range')).hashRange,
  packLasPiece: async () => (await import('../las/pack-records')).packLasPiece,
  packLazChunk: async () => (await import('../las/pack-laz-chunk')).packLazChunk,
  packPlyPiece: async () => (await import('../ply/pack-piece')).packPlyPiece,
  packTextPiece: async () => (await import('../xyz/pack-piece')).packTextPiece,
  parseObjChunk: async () => (await import('../obj/parse-chunk')).parseObjChunk,
  parsePlyChunk: async () => (await import('../ply/parse-chunk')).parsePlyChunk,
  parseStlChunk: async () => (await import('../stl/parse-chunk')).parseStlChunk,
  storeTexture: async () => (await import('../texture/store-texture')).storeTexture,
};

export type TaskName = keyof typeof TASKS;
type Task<N extends TaskName> = Awaited<ReturnType<(typeof TASKS)[N]>>;
export type TaskInput<N extends TaskName> = Parameters<Task<N>>[0];
export type TaskResult<N extends TaskName> = Awaited<ReturnType<Task<N>>>;

export async function runTask<N extends TaskName>(name: N, input: TaskInput<N>): Promise<TaskResult<N>> {
  const task = (await TASKS[name]()) as (input: unknown) => TaskResult<N> | Promise<TaskResult<N>>;
  return task(input);
}

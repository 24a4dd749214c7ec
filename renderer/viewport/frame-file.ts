// The page's end of the frame file. Synchronous access handles exist only in workers.
import { FRAME_FILE_MARK, type FrameSize } from '../../app/protocol/frames';

/** TypeScript declares these in its worker library, which cannot be loaded beside the DOM's. */
interface SyncAccessHandle {
  getSize(): number;
  read(into: ArrayBufferView, options: { at: number }): number;
  write(from: ArrayBufferView, options: { at: number }): number;
}
interface WorkerFileHandle extends FileSystemFileHandle {
  createSyncAccessHandle(options: { mode: 'readwrite-unsafe' }): Promise<SyncAccessHandle>;
}

/** Whole rows of a frame, few enough to be still in the processor's cache when they are drawn. */
interface Strip {
  top: number;
  pixels: Uint8ClampedArray<ArrayBuffer>;
}
const STRIP_BYTES = 2 ** 20;

/** Returns a function that reads a frame from the top. Each strip is valid until the next. */
export async function openFrameFile(): Promise<(size: FrameSize) => Iterable<Strip>> {
  const directory = await navigator.storage.getDirectory();
  const file = (await directory.getFileHandle('frame', { create: true })) as WorkerFileHandle;
  // This mode takes no exclusive lock, which the page before a reload might still hold.
  const handle = await file.createSyncAccessHandle({ mode: 'readwrite-unsafe' });
  if (handle.getSize() === 0) handle.write(new TextEncoder().encode(FRAME_FILE_MARK), { at: 0 });

  // Reused, since faulting in fresh pages takes longer than the copy.
  const buffer = new ArrayBuffer(STRIP_BYTES);
  return function* ({ width, height }) {
    const rowBytes = width * 4;
    const mostRows = Math.floor(STRIP_BYTES / rowBytes);
    for (let top = 0; top < height; top += mostRows) {
      const pixels = new Uint8ClampedArray(buffer, 0, Math.min(mostRows, height - top) * rowBytes);
      handle.read(pixels, { at: top * rowBytes });
      yield { top, pixels };
    }
  };
}

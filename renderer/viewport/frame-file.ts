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

/** Returns a function that reads a frame. Each image is valid until the next read. */
export async function openFrameFile(): Promise<(size: FrameSize) => ImageData> {
  const directory = await navigator.storage.getDirectory();
  const file = (await directory.getFileHandle('frame', { create: true })) as WorkerFileHandle;
  // This mode takes no exclusive lock, which the page before a reload might still hold.
  const handle = await file.createSyncAccessHandle({ mode: 'readwrite-unsafe' });
  if (handle.getSize() === 0) handle.write(new TextEncoder().encode(FRAME_FILE_MARK), { at: 0 });

  // Reused, since faulting in fresh pages takes longer than the copy.
  let buffer = new ArrayBuffer(0);
  return ({ width, height }) => {
    const byteCount = width * height * 4;
    if (buffer.byteLength < byteCount) buffer = new ArrayBuffer(byteCount);
    const pixels = new Uint8ClampedArray(buffer, 0, byteCount);
    handle.read(pixels, { at: 0 });
    return new ImageData(pixels, width, height);
  };
}

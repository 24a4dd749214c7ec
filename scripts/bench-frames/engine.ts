// Stands where the engine does, and sends ready-made frames: one on request, or a stream.
import { setTimeout } from 'node:timers/promises';
import { FrameSender } from '../../app/engine/live/frame-sender';
import type { FrameHeader } from '../../app/protocol/frames';
import { sharedClock, type FrameRequest, type Stream, type StreamHeader } from './messages';

async function offer(sender: FrameSender, { width, height, offeredPerSecond, frames }: Stream): Promise<void> {
  const startedAt = sharedClock();
  for (let generation = 1; generation <= frames; generation++) {
    await setTimeout(Math.max(startedAt + (1000 * generation) / offeredPerSecond - sharedClock(), 0));
    const header: StreamHeader = { width, height, generation, readyAt: 0 };
    sender.sendFrame(header as StreamHeader & FrameHeader, ({ buffer }) => {
      new Uint32Array(buffer, 0, width * height).fill(0xff000000 + 0x010101 * (generation % 256));
      header.readyAt = sharedClock();
    });
  }
}

process.parentPort.once('message', ({ data: frameFile, ports: [framePort, requestPort] }) => {
  const sender = new FrameSender();
  sender.connect(framePort, frameFile as string);
  let portPixels = new Uint8Array();

  requestPort.on('message', ({ data }) => {
    const { way, width, height, stamp } = data as FrameRequest;
    const fill = (pixels: Uint8Array) => {
      // Once for each buffer: untouched pages would be unfairly quick to copy.
      if (pixels[1] === 0) pixels.fill(1);
      pixels[0] = pixels[pixels.length - 1] = stamp;
    };
    if (way === 'file') return sender.sendFrame({ width, height } as FrameHeader, fill);
    if (portPixels.length !== width * height * 4) portPixels = new Uint8Array(width * height * 4);
    fill(portPixels);
    requestPort.postMessage(portPixels);
  });
  requestPort.start();

  process.parentPort.on('message', ({ data: stream, ports: [port] }) => {
    // A sender of its own, which has no earlier frame to bring the page up to date with.
    const streamer = new FrameSender();
    streamer.connect(port, frameFile as string);
    void offer(streamer, stream as Stream);
  });
});

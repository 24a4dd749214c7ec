// Stands where the engine does, and sends a ready-made frame on request.
import { FrameSender } from '../../app/engine/live/frame-sender';
import type { FrameHeader } from '../../app/protocol/frames';
import type { FrameRequest } from './messages';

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
});

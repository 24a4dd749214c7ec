import { closeSync, openSync, writeSync } from 'node:fs';
import type { FrameHeader, FrameMessage, Outline, RenderStatus } from '../../protocol/frames';

export interface FramePort {
  postMessage(message: FrameMessage): void;
  on(event: 'message', listener: () => void): unknown;
  start(): void;
  close(): void;
}

/** Where the live tracer's results go. */
export interface FrameSink {
  /** `fill` writes the pixels into the buffer that it is given. */
  sendFrame(header: FrameHeader, fill: (pixels: Uint8Array) => void): void;
  sendStatus(status: RenderStatus): void;
}

/**
 * Sends frames to the page, one in flight. While the page holds the file, the newest frame waits here and replaces
 * any older one, so the tracer never waits for the display.
 */
export class FrameSender implements FrameSink {
  private page: { port: FramePort; descriptor: number; reading: boolean; isBehind: boolean } | null = null;
  private buffer = new Uint8Array();
  private frame: { header: FrameHeader; pixels: Uint8Array } | null = null;
  private status: RenderStatus | null = null;
  private outline: Outline | null = null;

  /** Replaces any earlier page, and brings this one up to date. */
  connect(port: FramePort, frameFile: string): void {
    const page = { port, descriptor: openSync(frameFile, 'r+'), reading: false, isBehind: true };
    if (this.page) {
      this.page.port.close();
      closeSync(this.page.descriptor);
    }
    this.page = page;
    port.on('message', () => {
      page.reading = false;
      this.flush();
    });
    port.start();
    this.flush();
    if (this.status) this.sendStatus(this.status);
    if (this.outline) this.sendOutline(this.outline);
  }

  sendFrame(header: FrameHeader, fill: (pixels: Uint8Array) => void): void {
    const byteCount = header.width * header.height * 4;
    if (this.buffer.length < byteCount) this.buffer = new Uint8Array(byteCount);
    const pixels = this.buffer.subarray(0, byteCount);
    fill(pixels);
    this.frame = { header, pixels };
    if (this.page) this.page.isBehind = true;
    this.flush();
  }

  sendStatus(status: RenderStatus): void {
    this.status = status;
    this.page?.port.postMessage({ type: 'status', status });
  }

  sendOutline(outline: Outline | null): void {
    this.outline = outline;
    this.page?.port.postMessage({ type: 'outline', outline });
  }

  private flush(): void {
    const { page, frame } = this;
    if (!frame || !page || page.reading || !page.isBehind) return;
    for (let at = 0; at < frame.pixels.length;) {
      at += writeSync(page.descriptor, frame.pixels, at, frame.pixels.length - at, at);
    }
    page.reading = true;
    page.isBehind = false;
    page.port.postMessage({ type: 'frame', header: frame.header });
  }
}

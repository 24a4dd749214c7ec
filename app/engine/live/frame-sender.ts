import { closeSync, openSync, writeSync } from 'node:fs';
import { fileFailure } from '../../disk/atomic-file';
import type { FrameHeader, FrameMessage, Outline, RenderStatus } from '../../protocol/frames';
import { messageOf } from '../../protocol/rpc';
import type { Warn } from './engine-events';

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
  private page: { port: FramePort; file: string; descriptor: number; reading: boolean; isBehind: boolean } | null =
    null;
  private buffer = new Uint8Array();
  private frame: { header: FrameHeader; pixels: Uint8Array } | null = null;
  private status: RenderStatus | null = null;
  private outline: Outline | null = null;
  private isFailing = false;

  /** With nobody to warn, a frame that cannot be written throws. */
  constructor(private readonly warn?: Warn) {}

  /** Replaces any earlier page, and brings this one up to date. */
  connect(port: FramePort, frameFile: string): void {
    const page = { port, file: frameFile, descriptor: openSync(frameFile, 'r+'), reading: false, isBehind: true };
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
    try {
      for (let at = 0; at < frame.pixels.length;) {
        at += writeSync(page.descriptor, frame.pixels, at, frame.pixels.length - at, at);
      }
    } catch (error) {
      if (!this.warn) throw error;
      // A full disk is no fault of the tracer's, and a new one would fare no better.
      if (!this.isFailing)
        this.warn('Frames cannot reach the window', messageOf(fileFailure('write', page.file, error)));
      this.isFailing = true;
      return;
    }
    this.isFailing = false;
    page.reading = true;
    page.isBehind = false;
    page.port.postMessage({ type: 'frame', header: frame.header });
  }
}

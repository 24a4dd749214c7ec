import { MessageChannelMain, type WebContents } from 'electron';
import { FRAME_PORT_CHANNEL } from '../../protocol/frames';
import type { Engine } from '../children/engine-child';

/** Gives the engine and the page the two ends of a new port. Main sees no frames. */
export async function linkFrames(engine: Engine, page: WebContents, frameFile: string): Promise<void> {
  const { port1, port2 } = new MessageChannelMain();
  page.postMessage(FRAME_PORT_CHANNEL, null, [port2]);
  await engine.call('connect', { frameFile }, { ports: [port1] });
}

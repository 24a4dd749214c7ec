// Relays between main and the workers: the benchmark's own, and then the app's.
import { ipcRenderer } from 'electron';
import type { FromFrameWorker, ToFrameWorker } from '../../renderer/viewport/frame-worker';
import { sharedClock, type DrawnFrame, type Stream, type StreamHeader } from './messages';

ipcRenderer.once('start', ({ ports }) => {
  const worker = new Worker('worker.js', { type: 'module' });
  worker.onerror = ({ message }) => ipcRenderer.send('failed', message);
  worker.onmessage = ({ data }) => {
    if (data !== 'ready') return ipcRenderer.send('measured', data);
    ipcRenderer.send('ready');
    worker.postMessage(null, ports);
  };
});

let drawer: Worker | undefined;

function startDrawer(): Worker {
  const worker = new Worker('frame-worker.js', { type: 'module' });
  worker.onerror = ({ message }) => ipcRenderer.send('failed', message);
  const element = document.body.appendChild(document.createElement('canvas'));
  Object.assign(element.style, { position: 'fixed', inset: '0', width: '100%', height: '100%' });
  const [whole, region, outline] = [
    element.transferControlToOffscreen(),
    new OffscreenCanvas(1, 1),
    new OffscreenCanvas(1, 1),
  ];
  worker.postMessage({ type: 'canvases', whole, region, outline } satisfies ToFrameWorker, [whole, region, outline]);
  return worker;
}

ipcRenderer.on('stream', ({ ports: [port] }, { frames }: Stream) => {
  const drawn: DrawnFrame[] = [];
  drawer ??= startDrawer();
  drawer.onmessage = ({ data: message }: MessageEvent<FromFrameWorker>) => {
    if (message.type !== 'frame') return;
    const { generation, readyAt } = message.header as typeof message.header & StreamHeader;
    drawn.push({ readyAt, drawnAt: sharedClock() });
    if (generation === frames) ipcRenderer.send('drawn', drawn);
  };
  drawer.postMessage({ type: 'port', port } satisfies ToFrameWorker, [port]);
});

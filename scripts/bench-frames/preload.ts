// Relays between main and the worker.
import { ipcRenderer } from 'electron';

ipcRenderer.once('start', ({ ports }) => {
  const worker = new Worker('worker.js', { type: 'module' });
  worker.onerror = ({ message }) => ipcRenderer.send('failed', message);
  worker.onmessage = ({ data }) => {
    if (data !== 'ready') return ipcRenderer.send('measured', data);
    ipcRenderer.send('ready');
    worker.postMessage(null, ports);
  };
});

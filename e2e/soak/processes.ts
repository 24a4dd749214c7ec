// What Linux says of a process and of all that descend from it.
import { lstatSync, readdirSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { MB } from '../support/statistics';

const read = (pid, name) => readFileSync(`/proc/${pid}/${name}`, 'utf8');

function parentOf(pid) {
  try {
    return Number(/^PPid:\s*(\d+)/m.exec(read(pid, 'status'))[1]);
  } catch {
    return null;
  }
}

/** With the process itself, and with children that have ended but were never waited for. */
export function familyOf(root) {
  const all = readdirSync('/proc').map(Number).filter(Boolean);
  const parents = all.map(parentOf);
  const family = [root];
  for (const pid of family) family.push(...all.filter((_, at) => parents[at] === pid));
  return family;
}

/** Its memory is what it has written, shared or not. Pages of mapped files come and go with the system's cache. */
export function figuresOf(pid) {
  const status = read(pid, 'status');
  const field = (name) => Number(new RegExp(`^${name}:\\s*(\\d+)`, 'm').exec(status)[1]);
  return {
    'memory, MB': (field('RssAnon') + field('RssShmem') + field('VmSwap')) / 1024,
    'open files': readdirSync(`/proc/${pid}/fd`).length,
    threads: field('Threads'),
    mappings: read(pid, 'maps').split('\n').length - 1,
  };
}

export function filesIn(folder, counts = () => true) {
  const sizes = readdirSync(folder, { recursive: true })
    .filter(counts)
    .map((name) => lstatSync(join(folder, name), { throwIfNoEntry: false })?.size ?? 0);
  return { files: sizes.length, 'size, MB': sizes.reduce((sum, size) => sum + size, 0) / MB };
}

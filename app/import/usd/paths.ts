// Scene paths, such as "/World/Chair.outputs:surface".

export const namesOf = (path: string): string[] => path.split('/').filter(Boolean);

export const childPath = (path: string, name: string): string => (path === '/' ? `/${name}` : `${path}/${name}`);

/** Whether `path` is `prefix`, or a prim or a property below it. */
export function isWithin(path: string, prefix: string): boolean {
  if (prefix === '/' || path === prefix) return true;
  return path.startsWith(prefix) && (path[prefix.length] === '/' || path[prefix.length] === '.');
}

export function splitProperty(path: string): [prim: string, property: string] {
  const dot = path.indexOf('.');
  return dot < 0 ? [path, ''] : [path.slice(0, dot), path.slice(dot + 1)];
}

/** Resolves a path that is written in the prim at `anchor`, and drops its variant selections. */
export function absolutePath(written: string, anchor: string): string {
  const path = written.replace(/\{[^{}]*\}/g, '/');
  const names = path.startsWith('/') ? [] : namesOf(anchor);
  for (const name of namesOf(path)) {
    if (name === '..') names.pop();
    else if (name !== '.') names.push(name);
  }
  return `/${names.join('/')}`.replace('/.', '.');
}

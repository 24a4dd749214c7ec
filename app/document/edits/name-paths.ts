// An object's path is its ancestors' names and its own, with slashes between. In a name, "/#[%" are escaped as in a
// URL. "name#2" is a namesake, "name[7]" one instance under "name", "name[copy 1]" a duplicate beside "name", and
// "[chair.glb]" the top of a further model.

const INSTANCE = /(?<=[^/])\[-?\d+\](\[copy \d+\])?$/;

export function parentPath(path: string): string | null {
  if (path.endsWith(']') && INSTANCE.test(path)) return path.replace(INSTANCE, '');
  const slash = path.lastIndexOf('/');
  return slash < 0 ? null : path.slice(0, slash);
}

export function nameOf(path: string): string {
  const last = path.slice(path.lastIndexOf('/') + 1);
  if (!/[[#%]/.test(last)) return last;
  return last
    .replace(/^\[+([^[]*?)\]+(?=\[copy \d+\]|$)/, '$1')
    .replace(/\[(copy \d+|-?\d+)\]/g, ' $1')
    .replace(/#(\d+)/, ' ($1)')
    .replace(/%(2F|23|5B|25)/g, decodeURIComponent);
}

/** Whether `path` is `top` or lies under it. */
export function isWithin(path: string, top: string): boolean {
  return path.startsWith(top) && (path.length === top.length || /^(\/|\[-?\d)/.test(path.slice(top.length)));
}

/** Those that do not lie under another of them. */
export function topmost(paths: string[]): string[] {
  const all = new Set(paths);
  return [...all].filter((path) => {
    let above = parentPath(path);
    while (above !== null && !all.has(above)) above = parentPath(above);
    return above === null;
  });
}

/** A test of names in any letter case. Plain text may stand anywhere; with a "*" for any run, it is the whole name. */
export function namePattern(pattern: string): (name: string) => boolean {
  const folded = (text: string) => text.normalize('NFC').toLowerCase();
  const pieces = folded(pattern).split('*');
  if (pieces.length === 1) return (name) => folded(name).includes(pieces[0]);
  const [first, last, middle] = [pieces[0], pieces.at(-1)!, pieces.slice(1, -1)];
  return (name) => {
    const text = folded(name);
    let at = first.length;
    for (const piece of middle) {
      const found = text.indexOf(piece, at);
      if (found < 0) return false;
      at = found + piece.length;
    }
    return text.startsWith(first) && text.endsWith(last) && at <= text.length - last.length;
  };
}

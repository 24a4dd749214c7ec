import { readdir, readFile } from 'node:fs/promises';
import { extname, join, sep } from 'node:path';

export const PAGE_SCHEME = 'tessera';
export const PAGE_ORIGIN = `${PAGE_SCHEME}://app`;

/** The page runs its own scripts, styles, fonts and images. It can fetch, embed and submit nothing. */
const CONTENT_POLICY = [
  "default-src 'none'",
  "script-src 'self'",
  "worker-src 'self'",
  "style-src 'self'",
  "font-src 'self'",
  "img-src 'self'",
  "base-uri 'none'",
  "form-action 'none'",
  "frame-ancestors 'none'",
].join('; ');

const CONTENT_TYPES: Record<string, string> = {
  '.html': 'text/html',
  '.js': 'text/javascript',
  '.css': 'text/css',
  '.png': 'image/png',
  '.woff2': 'font/woff2',
};

/** Serves the built page. A request is looked up in a list of its files, and never becomes a path. */
export async function pageServer(directory: string): Promise<(request: Request) => Promise<Response>> {
  const names = (await readdir(directory, { recursive: true })).filter((name) => extname(name) in CONTENT_TYPES);
  const files = new Map(names.map((name) => [`${PAGE_ORIGIN}/${name.replaceAll(sep, '/')}`, join(directory, name)]));
  return async ({ url }) => {
    const file = files.get(url);
    if (!file) return new Response(null, { status: 404 });
    return new Response(await readFile(file), {
      headers: {
        'Content-Type': CONTENT_TYPES[extname(file)],
        'Content-Security-Policy': CONTENT_POLICY,
        'X-Content-Type-Options': 'nosniff',
      },
    });
  };
}

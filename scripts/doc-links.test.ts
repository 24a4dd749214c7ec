// The manual's relative links, as GitHub follows them.
import { existsSync, readdirSync, readFileSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { expect, test } from 'vitest';
import { scratchFolder } from '../app/import/testing/tiny-files';

const MANUAL = readdirSync('docs', { recursive: true, encoding: 'utf8' }).filter((name) => name.endsWith('.md'));
const PAGES = ['README.md', 'assets/README.md', ...MANUAL.map((name) => join('docs', name))];

const proseOf = (page: string): string => readFileSync(page, 'utf8').replace(/^ *```[^]*?^ *```/gm, '');

/** A heading that repeats gets "-1", "-2" and so on. */
function anchorsOf(page: string): string[] {
  const slugs = [...proseOf(page).matchAll(/^#+ (.*)$/gm)].map(([, heading]) =>
    heading
      .toLowerCase()
      .replace(/[^\p{L}\p{N}_ -]/gu, '')
      .replaceAll(' ', '-'),
  );
  return slugs.map((slug, at) => {
    const repeats = slugs.slice(0, at).filter((earlier) => earlier === slug).length;
    return repeats > 0 ? `${slug}-${repeats}` : slug;
  });
}

function brokenLinksOf(page: string): string[] {
  const prose = proseOf(page).replace(/`[^`\n]*`/g, '');
  const links = [...prose.matchAll(/\]\((?![a-z]+:)([^)\s]+)\)/g)].map(([, link]) => link);
  return links.filter((link) => {
    const [path, anchor] = link.split('#');
    const target = path ? join(dirname(page), path) : page;
    return !existsSync(target) || (anchor !== undefined && !anchorsOf(target).includes(anchor));
  });
}

test('every link and anchor leads somewhere', () => {
  expect(PAGES.flatMap((page) => brokenLinksOf(page).map((link) => `${page}: ${link}`))).toEqual([]);
});

test('a missing file, a missing heading and a comment in code are told from a heading', () => {
  const links = ['#a-frames---way', 'a.md#a-frames---way-1', 'https://example.com/#x', 'gone.md', '#gone', '#comment'];
  const headings = "# A frame's `--way`\n\n## A frame's `--way`\n\n```sh\n# comment\n```\n";
  const page = scratchFolder().write('a.md', headings + links.map((link) => `[text](${link})`).join('\n'));
  expect(brokenLinksOf(page)).toEqual(['gone.md', '#gone', '#comment']);
});

import { mkdirSync, readdirSync, readFileSync, symlinkSync } from 'node:fs';
import { join } from 'node:path';
import { expect, test } from 'vitest';
import { DEFAULT_POINT_STYLE } from '../document/points';
import { scratchFolder } from '../import/testing/tiny-files';
import { readProject, writeProject } from './project-file';
import { PROJECT_VERSION } from './project-schema';

const ASSETS = '/opt/tessera/assets';
const SAMPLES = join(import.meta.dirname, 'samples');
const SAMPLE = readFileSync(join(SAMPLES, 'version-1.tessera'), 'utf8');
const changed = (change) => JSON.stringify({ ...JSON.parse(SAMPLE), ...change });

test('every format version has a sample', () => {
  expect(readdirSync(SAMPLES)).toEqual(Array.from({ length: PROJECT_VERSION }, (_, at) => `version-${at + 1}.tessera`));
});

test('the sample of version 1 opens whole', () => {
  const { write, folder } = scratchFolder();
  const path = write('job/look.tessera', SAMPLE);
  const project = readProject(path, ASSETS);
  const { settings, camera, views, edits } = JSON.parse(SAMPLE);
  expect(project).toMatchObject({
    settings,
    camera,
    views,
    edits: { objects: edits.objects, copies: edits.copies, references: edits.references },
  });
  expect([project.models[1].path, project.environment, project.edits.materials[0].maps.normal]).toEqual([
    join(folder, 'props/vase.obj'),
    join(ASSETS, 'hdri/forest.exr'),
    { path: join(folder, 'job/maps/normal.png'), invert: true },
  ]);
  writeProject(path, project, ASSETS);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ ...JSON.parse(SAMPLE), version: PROJECT_VERSION });
  expect(readdirSync(join(folder, 'job'))).toEqual(['look.tessera']);
});

test('version 1 gets the default point style, and a style that is given in part gets the rest of it', () => {
  const styleOf = (text) => readProject(scratchFolder().write('a.tessera', text), ASSETS).edits.pointStyle;
  expect(styleOf(SAMPLE)).toEqual(DEFAULT_POINT_STYLE);
  expect(styleOf(changed({ edits: undefined }))).toEqual(DEFAULT_POINT_STYLE);
  expect(styleOf(changed({ version: 2, edits: { pointStyle: { size: 2 } } }))).toEqual({
    ...DEFAULT_POINT_STYLE,
    size: 2,
  });
});

test('the sample of version 2 opens whole', () => {
  const sample = readFileSync(join(SAMPLES, 'version-2.tessera'), 'utf8');
  const path = scratchFolder().write('scan.tessera', sample);
  const project = readProject(path, ASSETS);
  expect(project).toMatchObject({ models: [{ neighbours: 24 }, {}], edits: JSON.parse(sample).edits });
  writeProject(path, project, ASSETS);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ ...JSON.parse(sample), version: PROJECT_VERSION });
});

test('the sample of version 3 opens whole', () => {
  const sample = readFileSync(join(SAMPLES, 'version-3.tessera'), 'utf8');
  const path = scratchFolder().write('portrait.tessera', sample);
  const project = readProject(path, ASSETS);
  const { settings, edits } = JSON.parse(sample);
  expect(project).toMatchObject({ models: [{}, { strandWidth: 1.5 }, {}], settings, edits });
  writeProject(path, project, ASSETS);
  expect(JSON.parse(readFileSync(path, 'utf8'))).toMatchObject({ ...JSON.parse(sample), version: PROJECT_VERSION });
});

test.each([1, 2])('version %i opens with no fog and no motion blur', (version) => {
  const { settings } = readProject(join(SAMPLES, `version-${version}.tessera`), ASSETS);
  expect(settings).toMatchObject({ fog: false, motionBlur: false, turntableSeconds: 0 });
});

test('a project that would be too large to open is not saved, and the old file stays', () => {
  const path = scratchFolder().write('a.tessera', SAMPLE);
  const project = readProject(path, ASSETS);
  // Three bytes each, so the text is past the limit in bytes but not in characters.
  project.views[0].name = '€'.repeat(2 ** 28 / 3 + 1);
  expect(() => writeProject(path, project, ASSETS)).toThrow('limit of 256 MB');
  expect(readFileSync(path, 'utf8')).toBe(SAMPLE);
});

test('a byte order mark and Windows line ends change nothing', () => {
  const { write } = scratchFolder();
  const [plain, windows] = [SAMPLE, `\uFEFF${SAMPLE.replaceAll('\n', '\r\n')}`].map((text) =>
    readProject(write('a.tessera', text), ASSETS),
  );
  expect(windows).toEqual(plain);
});

test('any text survives as a name, and paths survive a folder that is reached through a link', () => {
  const { write, folder } = scratchFolder();
  mkdirSync(join(folder, 'deep/er'), { recursive: true });
  symlinkSync(join(folder, 'deep/er'), join(folder, 'link'));
  const project = readProject(write('a.tessera', SAMPLE), ASSETS);
  project.views[0].name = '[\n 1,\n 2 ] "\\';
  project.models[0].path = write('bundled:chair.glb', '');
  for (const name of ['link/b.tessera', 'c.tessera']) {
    writeProject(join(folder, name), project, ASSETS);
    expect(readProject(join(folder, name), ASSETS)).toEqual(project);
  }
});

test.each([
  [
    'a newer version',
    changed({ version: PROJECT_VERSION + 1, novelty: 1 }),
    /newer Tessera saved it, in format version \d+.*Update Tessera/,
  ],
  ['other JSON', '{"asset": {"version": "2.0"}}', /not a Tessera project/],
  ['half a file', SAMPLE.slice(0, 500), /damaged, or is not JSON/],
  ['a value out of range', changed({ settings: { bounces: -1 } }), /damaged at "settings.bounces"/],
  ['a misspelt field', changed({ edits: { objects: [{ path: 'a', hiden: true }] } }), /edits.objects.0.*hiden/],
  ['a point size out of range', changed({ version: 2, edits: { pointStyle: { size: 0 } } }), /edits.pointStyle.size/],
  ['too many neighbours', changed({ version: 2, models: [{ path: 'a', neighbours: 65 }] }), /models.0.neighbours/],
  ['strands of no width', changed({ version: 3, models: [{ path: 'a', strandWidth: 0 }] }), /models.0.strandWidth/],
  ['a version that never was', changed({ version: 0 }), /damaged at "version"/],
  ['no model', changed({ models: [] }), /damaged at "models"/],
])('%s is refused with its cause', (_, text, message) => {
  expect(() => readProject(scratchFolder().write('a.tessera', text), ASSETS)).toThrow(message);
});

import { builtinModules } from 'node:module';
import js from '@eslint/js';
import reactHooks from 'eslint-plugin-react-hooks';
import { defineConfig, globalIgnores } from 'eslint/config';
import tseslint from 'typescript-eslint';

const TESTS = ['**/*.test.{ts,tsx}', 'e2e/**'];
const APP_FOLDERS = [
  'document',
  'protocol',
  'disk',
  'project',
  'import',
  'export',
  'importer',
  'engine',
  'main',
  'preload',
  'cli',
];

const NO_NODE = { regex: `^(node:|(${builtinModules.join('|')})$)`, message: 'This folder also runs without Node.' };
const NO_ELECTRON = { regex: '^electron(/|$)', message: 'This folder also runs without Electron.' };

/** Lets `folder` import only the folders of app/ in `mayUse`. Tests may cross layers to build their inputs. */
function layer(folder, mayUse, ...bans) {
  const others = APP_FOLDERS.filter((name) => folder !== `app/${name}` && !mayUse.includes(name));
  const [parent, outside] = folder === 'renderer' ? ['app/', []] : ['(app/)?', ['renderer']];
  const layering = {
    regex: `^(\\.\\./)+${parent}(${[...others, ...outside].join('|')})(/|$)`,
    message: `${folder} may use ${mayUse.join(', ') || 'nothing else of ours'}.`,
  };
  return {
    files: [`${folder}/**`],
    ignores: [...TESTS, '**/testing/**'],
    rules: { 'no-restricted-imports': ['error', { patterns: [layering, ...bans] }] },
  };
}

export default defineConfig(
  globalIgnores(['build', 'dist', 'out', 'release', 'test-results']),
  js.configs.recommended,
  tseslint.configs.recommendedTypeChecked,
  {
    languageOptions: { parserOptions: { projectService: true, tsconfigRootDir: import.meta.dirname } },
    rules: { eqeqeq: 'error', '@typescript-eslint/no-explicit-any': 'error' },
  },
  // These lie outside tsconfig.json, so they get every rule that needs no types.
  { files: [...TESTS, '**/*.{js,mjs,cjs}'], extends: [tseslint.configs.disableTypeChecked] },
  { files: ['renderer/**/*.{ts,tsx}'], extends: [reactHooks.configs.flat.recommended] },

  layer('app/document', [], NO_NODE, NO_ELECTRON),
  layer('app/protocol', ['document'], NO_NODE, NO_ELECTRON),
  layer('app/disk', [], NO_ELECTRON),
  layer('app/project', ['document', 'disk'], NO_ELECTRON),
  layer('app/import', ['document'], NO_ELECTRON),
  layer('app/export', ['document', 'disk', 'import'], NO_ELECTRON),
  layer('app/importer', ['document', 'protocol', 'import', 'export']),
  layer('app/engine', ['document', 'protocol', 'disk'], NO_ELECTRON),
  layer('app/cli', ['document', 'protocol', 'disk', 'project', 'import', 'engine'], NO_ELECTRON),
  layer('app/main', ['document', 'protocol', 'disk', 'project']),
  layer('app/preload', ['document', 'protocol'], NO_NODE),
  layer('renderer', ['document', 'protocol'], NO_NODE, NO_ELECTRON),
);

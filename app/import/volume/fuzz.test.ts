import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';
import { fixture, unpackedFixture } from './testing/import-volume';

test('a damaged OpenVDB file is read or refused', () => fuzzImport('a.vdb', fixture('half-grid.vdb')));

test('a damaged NanoVDB file is read or refused', () => fuzzImport('a.nvdb', unpackedFixture('fpn.nvdb').grid));

import { test } from 'vitest';
import { fuzzImport } from '../testing/fuzz';
import { png } from '../testing/tiny-files';
import { fixture } from '../testing/tiny-usd';

const SIDE_FILES = { 'part.usda': fixture('part.usda'), 'paint.png': png(1, 1, [255, 0, 0, 255]) };

test.each(['sample.usda', 'sample.usdc', 'part-0.0.1.usdc', 'part-0.4.0.usdc'])(
  'a damaged %s opens or is refused',
  (name) => fuzzImport(name, fixture(name), SIDE_FILES),
);

test('damaged curves open or are refused', () => fuzzImport('curves.usda', fixture('curves.usda')));

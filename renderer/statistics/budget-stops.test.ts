import { expect, test } from 'vitest';
import { MIB } from '../format';
import { budgetStops } from './budget-stops';

test('the slider runs over round budgets, from the least that works to all that there is', () => {
  expect(budgetStops(271.2 * MIB, 1400.5 * MIB)).toEqual([272, 320, 384, 448, 512, 640, 768, 896, 1024, 1280, 1400]);
  expect(budgetStops(1000, 12 * MIB)).toEqual([1, 2, 3, 4, 5, 6, 7, 8, 10, 12]);
});

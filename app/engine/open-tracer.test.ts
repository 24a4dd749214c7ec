import { expect, test } from 'vitest';
import { openTracer } from './open-tracer';

const addon = {
  Tracer: class {
    constructor(options) {
      this.options = options;
    }
  },
};

test("keeps host data within a container's limit", () => {
  expect(openTracer(addon, { device: 'cpu' }, 1000).options).toEqual({ device: 'cpu', hostBudgetBytes: 750 });
});

test.each([0, 2 ** 64])('takes %d for no limit', (limit) => {
  expect(openTracer(addon, { device: 'cpu' }, limit).options).toEqual({ device: 'cpu' });
});

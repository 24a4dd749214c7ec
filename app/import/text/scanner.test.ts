import { expect, test } from 'vitest';
import { Scanner } from './scanner';
import { statedUnit } from './stated-units';

function numbersOf(text, most = 10) {
  const values = new Float64Array(most);
  return [...values.subarray(0, new Scanner(Buffer.from(`${text}\n`)).numbers(values, 0, most))];
}

test('every number is the nearest double, whatever its length and exponent', () => {
  let state = 1;
  const random = (below) => Math.floor(((state = (Math.imul(state, 1664525) + 1013904223) >>> 0) / 2 ** 32) * below);
  const digits = (count) => Array.from({ length: count }, () => random(10)).join('');
  const words = Array.from({ length: 50_000 }, () => {
    const exponent = ['', '', `e${random(40) - 20}`, `E${random(700) - 350}`][random(4)];
    return `${['', '-', '+'][random(3)]}${digits(1 + random(9))}.${digits(random(18))}${exponent}`;
  });
  const read = numbersOf(words.join(' '), words.length);
  expect(words.filter((word, i) => !Object.is(read[i], Number(word)))).toEqual([]);
});

test.each([
  '9007199254740993',
  '9007199254740993.0000001',
  '4503599627370496.5',
  '4503599627370497.5',
  '1.00000000000000011102230246251565404236316680908203125',
  '0.30000000000000004',
  '0.000000000000000000000000000001',
  '4.9e-324',
  '1e99999999999',
  '0e999',
  '-0',
  '.5',
  '5.',
  '1.e+002',
  '9'.repeat(400),
])('%s is read as JavaScript reads it', (word) => {
  expect(numbersOf(word)).toEqual([Number(word)]);
});

test('what C prints for a value that is not finite keeps its place', () => {
  expect(numbersOf('nan -nan(ind) +Inf 1.#QNAN0 -1.#IND00 1.#INF 7')).toEqual([...Array(6).fill(NaN), 7]);
});

test('a comma is a point between digits, and a separator before a blank', () => {
  expect(numbersOf('1,5 -0,25e1')).toEqual([1.5, -2.5]);
  expect(numbersOf('1, 2.5, 3')).toEqual([1, 2.5, 3]);
});

test.each(['1,2,3', '1.234,5', '1,234.5', '1.2.3', '3.1+e2', '1e', '-', '.', '0x10', '12abc'])(
  '%s is no number',
  (word) => {
    expect(numbersOf(`4 ${word} 5`)).toEqual([4]);
  },
);

test('numbers stop at a comment, and go on past a backslash', () => {
  expect(numbersOf('1 2# 3')).toEqual([1, 2]);
  expect(numbersOf('1\\\r\n 2 \\ \n3\n4')).toEqual([1, 2, 3]);
  expect(numbersOf('1 \\')).toEqual([1]);
});

test.each([
  ['# File units = inches', 0.0254],
  ['# This file uses centimeters as units for non-parametric coordinates.', 0.01],
  ['# Units millimeters', 0.001],
  ['# units are in metres', 1],
  ['UNITS=MM', 0.001],
  ['# a unit cube, 3 mm wide', undefined],
  ['# storage unit in a garage', undefined],
])('the comment "%s" states a unit of %s', (comment, metres) => {
  expect(statedUnit(comment)).toBe(metres);
});

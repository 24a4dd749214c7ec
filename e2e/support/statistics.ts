// Reading the statistics drawer, and what it exports.
import { readFileSync } from 'node:fs';
import { expect } from '@playwright/test';

export const MB = 2 ** 20;

/** The first figure in MB of a text. */
export function megabytesIn(text) {
  return Number(/([\d.,]+) MB/.exec(text)[1].replaceAll(',', ''));
}

/** The cells after the name, in a table's row. */
export function cellsOf({ page }, table, name) {
  return page
    .getByRole('table', { name: table })
    .getByRole('row')
    .filter({ has: page.getByRole('rowheader', { name, exact: true }) })
    .getByRole('cell');
}

/** Presses an export button of the open drawer, and gives the file's content. */
export async function exported(tessera, kind, path) {
  await tessera.answerDialogsWith(path);
  await tessera.button(`Export ${kind}`).click();
  await expect(tessera.notices).toContainText('Saved');
  await tessera.button('Dismiss').click();
  await expect(tessera.notices).toHaveCount(0);
  return JSON.parse(readFileSync(path, 'utf8'));
}

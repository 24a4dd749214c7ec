// `--device`, for every command that has it.
import { InvalidArgumentError, Option, type Command } from 'commander';
import type { Addon } from '../engine/addon';
import { loadAddon } from '../engine/load-addon';
import { messageOf } from '../protocol/rpc';
import { INSTALL_DIRECTORY } from './install-directory';

type Cards = Pick<Addon, 'cudaCards' | 'useCudaCard'>;

const CARD = /^cuda:(\d{1,9})$/;

function parseDevice(text: string): string {
  if (['auto', 'cuda', 'cpu'].includes(text) || CARD.test(text)) return text;
  throw new InvalidArgumentError('Give auto, cpu, cuda, or cuda:N for a card by its number, from 0.');
}

export const deviceOption = (): Option =>
  new Option('--device <kind>', 'where to trace: auto, cpu, cuda, or cuda:N for card N, from 0')
    .argParser(parseDevice)
    .default('auto');

/** Sends this process's CUDA work to a card, and that of the programs it starts, which see that card alone. */
export function useCard(index: number, addon: Cards, environment = process.env): void {
  const visible = environment.CUDA_VISIBLE_DEVICES;
  try {
    const cards = addon.cudaCards();
    if (index >= cards.length) {
      const list = cards.map(
        ({ name, totalBytes }, at) => `cuda:${at} (${name}, ${Math.round(totalBytes / 2 ** 20)} MB)`,
      );
      throw new Error(`there is no such card, only ${list.join(', ')}`);
    }
    addon.useCudaCard(index);
  } catch (cause) {
    const hint = visible === undefined ? '' : `. CUDA_VISIBLE_DEVICES is "${visible}"`;
    throw new Error(`Cannot use cuda:${index}: ${messageOf(cause)}${hint}`, { cause });
  }
  // This process's driver has read the variable by now, and does not look again.
  environment.CUDA_VISIBLE_DEVICES = visible?.split(',')[index] ?? String(index);
}

/** Runs before a command's action, which then finds plain `cuda` in place of `cuda:N`. */
export function applyCardChoice(command: Command): void {
  const card = CARD.exec(String(command.getOptionValue('device')));
  if (!card) return;
  useCard(Number(card[1]), loadAddon(INSTALL_DIRECTORY));
  command.setOptionValueWithSource('device', 'cuda', 'cli');
}

import { win32 } from 'node:path';
import { sentenceOf } from '../../document/report';
import type { Scene } from '../../document/scene';
import type { Notice } from '../../protocol/window-state';
import { dismissNotice, notify } from '../state/notices';
import type { MainStore } from '../state/store';

const ITEMS_IN_NOTICE = 3;

const missingIn = (scene: Scene | undefined): number =>
  scene?.report.filter(({ kind }) => kind === 'missing').length ?? 0;

/** "a, b, c and 4 more". */
export function fewOf(names: string[]): string {
  const rest = names.length - ITEMS_IN_NOTICE;
  return names.slice(0, ITEMS_IN_NOTICE).join(', ') + (rest > 0 ? ` and ${rest} more` : '');
}

/** What loads have to say. A load that succeeds makes what earlier ones said stale. */
export class LoadNotices {
  private readonly ids: number[] = [];

  constructor(private readonly store: MainStore) {}

  say(
    kind: Notice['kind'],
    title: string,
    detail: string,
    missingOf?: Notice['missingOf'],
    offers?: Notice['offers'],
  ): number {
    const id = notify(this.store, kind, title, detail, { missingOf, offers });
    this.ids.push(id);
    return id;
  }

  clear(): void {
    for (const id of this.ids.splice(0)) dismissNotice(this.store, id);
  }

  /** Tells of the warnings of the models at `arrivals`, and of a new light's. */
  opened(name: string, { report }: Scene, arrivals: number[], lightWarnings: string[]): void {
    const entries = report.filter(({ kind, model }) => kind !== 'assumed' && arrivals.includes(model));
    const missing = entries.filter(({ kind }) => kind === 'missing').map(({ subject }) => win32.basename(subject.name));
    const others = [...entries.filter(({ kind }) => kind !== 'missing').map(sentenceOf), ...lightWarnings];
    // What the user can mend gets the room.
    const lines = missing.length > 0 ? [`Missing: ${fewOf(missing)}`] : others.splice(0, ITEMS_IN_NOTICE);
    if (lines.length === 0) return;
    if (others.length > 0) lines.push(`The import report lists ${others.length.toLocaleString('en')} more.`);
    this.say('warning', `${name} opened with warnings`, lines.join('\n'), missing.length > 0 ? 'scene' : undefined);
  }

  /** Tells how a search for missing files went. */
  searched(before: Scene | undefined, after: Scene): void {
    const left = missingIn(after);
    if (left === 0)
      return void this.say('info', 'Nothing is missing now', 'Every file that the scene needs was found.');
    const found = missingIn(before) - left;
    const detail = `The import report lists the ${left === 1 ? 'file that is' : `${left} files that are`} still missing.`;
    this.say('warning', found > 0 ? `Found ${found} of the missing files` : 'Files are still missing', detail, 'scene');
  }
}

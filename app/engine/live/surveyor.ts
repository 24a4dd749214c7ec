import { isDeepStrictEqual } from 'node:util';
import { omit } from '../../document/fields';
import type { Place } from '../../document/projection';
import type { Picked } from '../../protocol/child-calls';
import type { Outline } from '../../protocol/frames';
import type { LiveView } from '../../protocol/live-view';
import type { NativeTracer } from '../addon';
import type { Steps } from '../film-passes';
import type { LiveScene } from './live-scene';
import { outlineOf } from './outline';
import { pickAt, traceIds, type IdImage } from './surveys';
import { tracerView } from './tracer-view';

/** What the loop asks of whoever has questions about the view. */
export interface Surveying {
  /** Whether the film is needed. The tracer must hold the scene as it is now. */
  hasQuestions(view: LiveView, isAtRest: boolean): boolean;
  /** The work on one of them, which replaces the film. If it is cut short, it is asked for again. */
  next(view: LiveView, budgetMs: number): Steps<void>;
  /** That work does not fit in memory. */
  giveUp(): void;
}

interface Parts {
  tracer: NativeTracer;
  scene: LiveScene;
  sendOutline: (outline: Outline | null) => void;
}

/** Answers clicks, and keeps the selection's outline up to date. That is traced only at rest, so it costs a drag nothing. */
export class Surveyor implements Surveying {
  private readonly picks: { place: Place; answer: (picked: Picked | null) => void }[] = [];
  private selection: string[] = [];
  private ids: IdImage | null = null;
  private isOutlineDue = false;
  private lastSight: unknown[] = [];

  constructor(private readonly parts: Parts) {}

  pick(place: Place): Promise<Picked | null> {
    return new Promise((answer) => this.picks.push({ place, answer }));
  }

  select(selection: string[]): void {
    this.selection = selection;
    this.isOutlineDue = selection.length > 0;
    if (!this.isOutlineDue) this.parts.sendOutline(null);
  }

  hasQuestions(live: LiveView, isAtRest: boolean): boolean {
    this.noteSight(live);
    if (this.isOutlineDue && this.ids) {
      this.isOutlineDue = false;
      this.parts.sendOutline(outlineOf(this.ids, this.parts.scene.tree, this.selection));
    }
    return this.picks.length > 0 || (this.isOutlineDue && isAtRest);
  }

  *next(live: LiveView, budgetMs: number): Steps<void> {
    const { tracer, scene } = this.parts;
    const view = { ...tracerView({ ...live, region: undefined, cameraMotion: undefined }), sharp: true };
    const instruments = { tracer, scene: scene.scene, view, budgetMs };
    if (this.picks.length === 0) {
      this.ids = yield* traceIds(instruments);
    } else {
      const picked = yield* pickAt(instruments, this.picks[0].place);
      this.picks.shift()!.answer(picked);
    }
  }

  giveUp(): void {
    for (const { answer } of this.picks.splice(0)) answer(null);
    this.isOutlineDue = false;
  }

  /** Takes the outline down once the camera or an object has moved, or the points cover other pixels. */
  private noteSight({ camera, width, height }: LiveView): void {
    const { instances, pointStyle } = this.parts.scene.scene;
    const sight = [instances, camera, width, height, pointStyle && omit(pointStyle, ['colorBy'])];
    const isSame = sight[0] === this.lastSight[0] && isDeepStrictEqual(sight.slice(1), this.lastSight.slice(1));
    this.lastSight = sight;
    if (isSame || !this.ids) return;
    this.ids = null;
    this.isOutlineDue = this.selection.length > 0;
    this.parts.sendOutline(null);
  }
}

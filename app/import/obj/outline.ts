import { LIMITS } from '../limits';
import { decoded } from '../text/scanner';
import type { FaceRun } from '../text/sub-mesh';
import type { StatementKind, UnrenderedKind } from './obj-chunk';

/** Faces with one material and smoothing group. Each is undefined until the file gives one. */
export interface StyledRun extends FaceRun {
  /** As the file spells it, undecoded. */
  material: string | undefined;
  smoothing: number | undefined;
}

/** The faces and lines of one group in one object. Names are empty where the file gives none. */
export interface Part {
  object: { name: string };
  group: string;
  runs: StyledRun[];
  /** Of `l` statements, which are counted as faces are. */
  lineRuns: StyledRun[];
  unrendered?: Set<UnrenderedKind>;
}

/** A name without the comment after it. 3ds Max puts "#" in names, but never with a blank after it. */
export const nameOf = (raw: string): string => decoded(raw.replace(/(^| )#( .*)?$/, '')).trim();

/** Follows the statements that say which object, group, material and smoothing group the faces belong to. */
export class Outline {
  readonly parts: Part[] = [];
  /** What follows each `mtllib`. */
  readonly libraries = new Set<string>();
  private object = { name: '' };
  private group = '';
  private groupsOfObject = new Map<string, Part>();
  private material: string | undefined;
  private smoothing: number | undefined;
  private readonly reached = { runs: { faces: 0, corners: 0 }, lineRuns: { faces: 0, corners: 0 } };

  /** Gives the faces, or the lines, up to these totals to the current part. */
  reach(kind: 'runs' | 'lineRuns', faces: number, corners: number): void {
    const before = this.reached[kind];
    if (faces === before.faces) return;
    const { material, smoothing } = this;
    const runs = this.currentPart()[kind];
    let run = runs.at(-1);
    if (!run || run.firstFace + run.faces < before.faces || run.material !== material || run.smoothing !== smoothing) {
      run = { firstFace: before.faces, faces: 0, firstCorner: before.corners, corners: 0, material, smoothing };
      runs.push(run);
    }
    run.faces = faces - run.firstFace;
    run.corners = corners - run.firstCorner;
    before.faces = faces;
    before.corners = corners;
  }

  apply(kind: Exclude<StatementKind, 'paint'>, text: string): void {
    switch (kind) {
      case 'object':
        this.object = { name: nameOf(text) };
        this.group = '';
        this.groupsOfObject = new Map();
        break;
      case 'group':
        this.group = /^(default|off|\(null\))$/i.test(text) ? '' : nameOf(text);
        break;
      case 'smoothing':
        this.smoothing = /^on\b/i.test(text) ? 1 : Number.parseInt(text, 10) >>> 0;
        break;
      case 'material':
        this.material = /^\(null\)$/.test(text) ? undefined : text;
        break;
      case 'library':
        this.libraries.add(decoded(text));
        break;
      default:
        (this.currentPart().unrendered ??= new Set()).add(kind);
    }
  }

  private currentPart(): Part {
    let part = this.groupsOfObject.get(this.group);
    if (!part) {
      part = { object: this.object, group: this.group, runs: [], lineRuns: [] };
      this.groupsOfObject.set(this.group, part);
      this.parts.push(part);
    }
    return part;
  }
}

function joinedBy(parts: Part[], objectOf: (part: Part) => Part['object']): Part[] {
  const joined = new Map<Part['object'], Part>();
  for (const part of parts) {
    const object = objectOf(part);
    const whole = joined.get(object) ?? { object, group: '', runs: [], lineRuns: [] };
    joined.set(object, whole);
    for (const run of part.runs) whole.runs.push(run);
    for (const run of part.lineRuns) whole.lineRuns.push(run);
    for (const kind of part.unrendered ?? []) (whole.unrendered ??= new Set()).add(kind);
  }
  for (const { runs } of joined.values()) runs.sort((a, b) => a.firstFace - b.firstFace);
  return [...joined.values()];
}

/** Some programs write a group for every face. Too many are joined into their objects, and too many of those into one. */
export function fewEnough(parts: Part[]): Part[] {
  if (parts.length <= LIMITS.separateGroups) return parts;
  const objects = joinedBy(parts, (part) => part.object);
  const file = { name: '' };
  return objects.length <= LIMITS.separateGroups ? objects : joinedBy(objects, () => file);
}

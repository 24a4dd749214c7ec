// The small pictures in the panels: materials and HDRIs.
import { boundsDiagonal } from '../../document/bounds';
import { editedMaterials } from '../../document/edits/edited-materials';
import { editedScene } from '../../document/edits/edited-scene';
import { presetNamed, shapeFor } from '../../document/edits/presets';
import type { Props } from '../../document/edits/references';
import { stockOf } from '../../document/edits/stock';
import type { Material } from '../../document/material';
import type { MeshFile } from '../../document/scene';
import { materialUse, type Shape } from '../../document/shapes';
import type { Picture } from '../../protocol/frames';
import type { WindowRequest } from '../../protocol/window-calls';
import { presetLook } from '../editing/material-editing';
import { materialsIn } from '../editing/selection';
import { cacheFilesOf, type Importer } from '../loading/import-files';
import { environmentsOf } from '../state/environments';
import type { MainState, MainStore } from '../state/store';
import type { EngineSupervisor } from './engine-supervisor';

const IMPORTER_IDLE_MS = 2000;

/** Of the first object that has the material, where that matters to its look. */
function sizeFor(
  { content, document: { edits } }: MainState,
  { id, absorption, subsurface, triplanar }: Material,
): number {
  const matters = triplanar || subsurface || absorption?.some((share) => share > 0);
  const user = matters && editedScene(content!, edits).instances.find(({ materials }) => materials.includes(id));
  return user ? boundsDiagonal(stockOf(content!, edits).boundsOfInstance(user)) / Math.sqrt(3) || 2 : 2;
}

/** What the material lies on, where that can matter to its swatch. */
function shapesUnder({ content, document: { edits } }: MainState, { id }: Material): Shape[] {
  const hasOthers = content!.scene.meshes.some(({ strands, volume }) => strands ?? volume);
  return hasOthers ? materialUse(editedScene(content!, edits), id).shapes : [];
}

function propFor({ ball, tuft, puff }: Props, { hair }: Material, shapes: Shape[]): MeshFile {
  if (hair && shapes.includes('strands')) return tuft;
  return shapes.length === 1 && shapes[0] === 'volume' ? puff : ball;
}

/** A picture that cannot be made is null: its tile then stays plain. */
export class Thumbnails {
  private importer: Importer | null = null;
  private queue: Promise<unknown> = Promise.resolve();
  private stopping: NodeJS.Timeout | undefined;

  constructor(
    private readonly store: MainStore,
    private readonly supervisor: EngineSupervisor,
    private readonly spawnImporter: () => Importer,
  ) {}

  async swatch(of: WindowRequest<'swatch'>): Promise<Picture | null> {
    const state = this.store.getState();
    const { content } = state;
    const [material] =
      'id' in of
        ? materialsIn(state).filter(({ id }) => id === of.id)
        : editedMaterials([], [{ id: '', name: '', ...presetLook(of.preset) }], () => undefined);
    if (!material || !content?.props || state.engine.phase !== 'running') return null;
    const read = new Set(Object.values(material.textures).map(({ texture }) => texture));
    const files = [...content.scene.textures, ...Object.values(content.maps ?? {})];
    const textures = [...read].flatMap((id) => files.find((file) => file?.id === id) ?? []);
    const shapes = 'id' in of ? shapesUnder(state, material) : [shapeFor(presetNamed(of.preset))];
    const on = propFor(content.props, material, shapes);
    const request = { material, on, textures, props: content.props, sizeMetres: sizeFor(state, material) };
    return this.supervisor
      .ready()
      .then((engine) => engine.call('swatch', request))
      .catch(() => null);
  }

  /** One at a time, since an HDRI can take gigabytes. */
  environment(path: string): Promise<Picture | null> {
    if (!environmentsOf(this.store.getState()).some(({ id }) => id === path)) return Promise.resolve(null);
    const picture = this.queue.then(async () => {
      clearTimeout(this.stopping);
      if (this.importer?.ended.aborted) this.importer = null;
      const importer = (this.importer ??= this.spawnImporter());
      const keep = cacheFilesOf(this.store.getState().content);
      const made = await importer.call('environmentThumbnail', { path, keep }).catch(() => null);
      this.stopping = setTimeout(() => importer.kill(new Error('It has no more to do.')), IMPORTER_IDLE_MS);
      return made;
    });
    this.queue = picture;
    return picture;
  }
}

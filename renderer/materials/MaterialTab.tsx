import { Search } from 'lucide-react';
import { memo, useState } from 'react';
import { namePattern } from '../../app/document/edits/name-paths';
import { PRESETS, shapeFor } from '../../app/document/edits/presets';
import type { Material } from '../../app/document/material';
import { formatCount } from '../format';
import { VariantChooser } from '../panels/VariantChooser';
import { edit, materialsOf, selectObjects, useSceneState } from '../store/scene-store';
import { useWindowState } from '../store/window-store';
import { Section } from '../widgets/Section';
import { Segments } from '../widgets/Segments';
import { dragsMaterial } from './dragging';
import { MaterialEditor } from './MaterialEditor';
import { MaterialSwatch, PresetSwatch } from './Swatch';

const MOST_TILES = 120;
const FILTER_FROM = 16;

const MaterialTile = memo(function MaterialTile({
  material,
  skipped,
  isChosen,
}: {
  material: Material;
  skipped: number;
  isChosen: boolean;
}) {
  const { id, name } = material;
  return (
    <button
      className="tile"
      title={name}
      aria-pressed={isChosen}
      {...dragsMaterial({ id })}
      onClick={() => selectObjects(useSceneState.getState().selection.paths, id)}
    >
      <MaterialSwatch material={material} />
      <span>{name.slice(skipped) || 'Unnamed'}</span>
    </button>
  );
});

/** The length of the words that all of the file's names start with, which a small tile has no room for. */
function sharedStart(names: string[]): number {
  const words = names.length > 1 ? (names[0].match(/[^_ :.-]+[_ :.-]+(?=\D)/gy) ?? []) : [];
  const starts = words.map((_, count) => words.slice(0, count + 1).join(''));
  return starts.findLast((start) => names.every((name) => name.startsWith(start)))?.length ?? 0;
}

function SceneMaterials() {
  const all = useSceneState(materialsOf);
  const own = useSceneState((state) => state.materials);
  const skipped = sharedStart(own.map(({ name }) => name));
  const chosen = useSceneState((state) => state.selection.material);
  const [pattern, setPattern] = useState('');
  const fits = namePattern(pattern.trim());
  const found = pattern.trim() ? all.filter(({ name }) => fits(name)) : all;
  return (
    <>
      {all.length >= FILTER_FROM && (
        <label className="search-box">
          <Search />
          <input
            type="search"
            aria-label="Find materials"
            placeholder={`${formatCount(all.length)} materials`}
            value={pattern}
            onChange={({ target }) => setPattern(target.value)}
          />
        </label>
      )}
      <div className="tiles-grid" role="group" aria-label="The scene’s materials">
        {found.slice(0, MOST_TILES).map((material) => (
          <MaterialTile
            key={material.id}
            material={material}
            skipped={all.indexOf(material) < own.length ? skipped : 0}
            isChosen={material.id === chosen}
          />
        ))}
      </div>
      {found.length > MOST_TILES && (
        <p className="note">And {formatCount(found.length - MOST_TILES)} more: find them by name.</p>
      )}
    </>
  );
}

/** Those for strands and volumes come first, and only if the scene has any. */
function Library() {
  const meshShapes = useWindowState((state) => state.scene?.meshShapes);
  const shapes = new Set(Object.values(meshShapes ?? {}));
  const presets = [
    ...PRESETS.filter((preset) => shapes.has(shapeFor(preset))),
    ...PRESETS.filter((preset) => shapeFor(preset) === 'triangles'),
  ];
  return (
    <>
      <div className="tiles-grid" role="group" aria-label="Presets">
        {presets.map(({ name: preset, group }) => (
          <button
            key={preset}
            className="tile"
            title={`${group}: ${preset}`}
            {...dragsMaterial({ preset })}
            onClick={() => edit({ type: 'give-material', material: { preset } })}
          >
            <PresetSwatch preset={preset} />
            <span>{preset}</span>
          </button>
        ))}
      </div>
      <p className="note">Drag one onto an object, or click it for the selection.</p>
    </>
  );
}

/** Without it, a preset on a coloured scan would seem not to have taken. */
function PointTint() {
  const colorBy = useSceneState((state) => state.edits.pointStyle.colorBy);
  const isOffered = useWindowState((state) => state.scene?.pointColorings.includes(colorBy));
  if (colorBy === 'material' || !isOffered) return null;
  return (
    <p className="note">
      On a point cloud, the points’ colours multiply the base colour. Scene &gt; Points can leave them out.
    </p>
  );
}

function Browser() {
  const [shelf, setShelf] = useState<'scene' | 'library'>('scene');
  const models = useWindowState((state) => state.scene?.models) ?? [];
  return (
    <Section title="Materials">
      <Segments
        label="Materials from"
        options={{ scene: 'In the scene', library: 'Library' }}
        value={shelf}
        onChange={setShelf}
      />
      {shelf === 'scene' ? <SceneMaterials /> : <Library />}
      <PointTint />
      {models.map((model) => (
        <VariantChooser key={model.id} model={model} label={models.length > 1 ? model.name : undefined} />
      ))}
    </Section>
  );
}

export function MaterialTab() {
  const material = useSceneState((state) => materialsOf(state).find(({ id }) => id === state.selection.material));
  return (
    <>
      <Browser />
      {material ? (
        <MaterialEditor material={material} />
      ) : (
        <p className="note placeholder">Click an object or a material to edit it.</p>
      )}
    </>
  );
}

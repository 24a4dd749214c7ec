import type { ReactNode } from 'react';
import { Section } from '../widgets/Section';
import { SegmentsField } from '../widgets/SegmentsField';
import { Absorption, AnisotropyAngle, Emission, FilmThickness, MappingFields } from './derived-fields';
import { useEdited } from './editing';
import { ColorValue, NumberValue, SwitchValue } from './fields';

const INDEX = { decimals: 3, slider: { min: 1, max: 3, step: 0.005 } };
const RELIEF = { slider: { min: 0, max: 3, step: 0.01 } };
const ALPHA_MODES = { opaque: 'Opaque', mask: 'Cut out', blend: 'Blend' };

/** Folded unless the material uses it. */
function Layer({ title, isUsed, children }: { title: string; isUsed: boolean; children: ReactNode }) {
  return (
    <Section title={title} summary={isUsed && <span className="edited-dot" title="In use" />} startsFolded={!isUsed}>
      {children}
    </Section>
  );
}

export function Parameters() {
  const { material, own, set } = useEdited();
  const { textures } = material;
  /** A layer that has been touched stays open, even at 0. */
  const uses = (...names: (keyof typeof material)[]) =>
    names.some(
      (name) =>
        name in (own.values ?? {}) || [material[name]].flat().some((value) => typeof value === 'number' && value > 0),
    );
  return (
    <>
      <Section title="Surface">
        <ColorValue of="baseColor" label="Base colour" map="baseColor" />
        <NumberValue of="metallic" label="Metallic" map="metallic" />
        <NumberValue of="roughness" label="Roughness" map="roughness" />
        <NumberValue of="normalScale" label="Normal" name="Normal strength" map="normal" {...RELIEF} />
        <NumberValue
          of="bumpScale"
          label="Height"
          name="Height depth"
          map="bump"
          decimals={4}
          slider={{ min: 0, max: 0.05, step: 0.0005 }}
        />
      </Section>
      <Section title="Specular" startsFolded>
        <NumberValue of="ior" label="IOR" name="Index of refraction" {...INDEX} />
        <NumberValue of="specular" label="Level" name="Specular level" map="specular" />
        <ColorValue of="specularColor" label="Tint" name="Specular tint" map="specularColor" />
        <NumberValue of="anisotropy" label="Anisotropy" map="anisotropy" />
        <AnisotropyAngle />
      </Section>
      <Layer title="Transmission" isUsed={uses('transmission', 'diffuseTransmission')}>
        <NumberValue of="transmission" label="Glass" name="Transmission" map="transmission" />
        <SwitchValue of="solid" label="Solid" note={material.solid ? 'Refracts and absorbs' : 'A thin wall'} />
        {material.solid && (
          <>
            <Absorption />
            <NumberValue of="dispersion" label="Dispersion" slider={{ min: 0, max: 3, step: 0.01 }} />
          </>
        )}
        <NumberValue of="diffuseTransmission" label="Translucency" map="diffuseTransmission" />
        <ColorValue
          of="diffuseTransmissionColor"
          label="Its colour"
          name="Translucent colour"
          map="diffuseTransmissionColor"
        />
      </Layer>
      <Layer title="Clear coat" isUsed={uses('clearcoat')}>
        <NumberValue of="clearcoat" label="Amount" name="Coat amount" map="clearcoat" />
        <NumberValue of="clearcoatRoughness" label="Roughness" name="Coat roughness" map="clearcoatRoughness" />
        <NumberValue
          of="clearcoatNormalScale"
          label="Normal"
          name="Coat normal strength"
          map="clearcoatNormal"
          {...RELIEF}
        />
      </Layer>
      <Layer title="Sheen" isUsed={uses('sheenColor')}>
        <ColorValue of="sheenColor" label="Colour" name="Sheen colour" map="sheenColor" />
        <NumberValue of="sheenRoughness" label="Roughness" name="Sheen roughness" map="sheenRoughness" />
      </Layer>
      <Layer title="Iridescence" isUsed={uses('iridescence')}>
        <NumberValue of="iridescence" label="Amount" name="Iridescence amount" map="iridescence" />
        <NumberValue of="iridescenceIor" label="IOR" name="Film index" {...INDEX} />
        <FilmThickness />
      </Layer>
      <Layer title="Emission" isUsed={uses('emission') || material.unlit}>
        <Emission />
        <SwitchValue of="doubleSided" label="Both sides" note="The back shines too" />
        <SwitchValue of="unlit" label="Unlit" note="Shows its base colour" />
      </Layer>
      <Layer title="Opacity" isUsed={material.alphaMode !== 'opaque'}>
        <SegmentsField
          label="Alpha"
          options={ALPHA_MODES}
          value={material.alphaMode}
          onChange={(alphaMode) => set({ alphaMode })}
        />
        <NumberValue of="opacity" label="Opacity" map="opacity" />
        {material.alphaMode === 'mask' && <NumberValue of="alphaCutoff" label="Cut-off" />}
      </Layer>
      {Object.keys(textures).length > 0 && (
        <Layer title="Mapping" isUsed={own.mapping !== undefined || material.triplanar === true}>
          <MappingFields />
        </Layer>
      )}
    </>
  );
}

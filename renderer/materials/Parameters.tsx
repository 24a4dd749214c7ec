import { INDEX_SLIDER } from '../panels/look/sliders';
import { Section } from '../widgets/Section';
import { SegmentsField } from '../widgets/SegmentsField';
import { Absorption, AnisotropyAngle, Emission, FilmThickness, MappingFields } from './derived-fields';
import { useEdited } from './editing';
import { ColorValue, NumberValue, SwitchValue } from './fields';
import { HairFields } from './HairFields';
import { Layer } from './Layer';
import { SubsurfaceFields } from './SubsurfaceFields';
import { VolumeFields } from './VolumeFields';

const RELIEF = { slider: { min: 0, max: 3, step: 0.01 } };
const ALPHA_MODES = { opaque: 'Opaque', mask: 'Cut out', blend: 'Blend' };

function SurfaceParameters() {
  const { material, own, use, set } = useEdited();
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
        <NumberValue of="ior" label="IOR" name="Index of refraction" {...INDEX_SLIDER} />
        <NumberValue of="specular" label="Level" name="Specular level" map="specular" />
        <ColorValue of="specularColor" label="Tint" name="Specular tint" map="specularColor" />
        <NumberValue of="anisotropy" label="Anisotropy" map="anisotropy" />
        <AnisotropyAngle />
      </Section>
      {use.shapes.includes('triangles') && (
        <Layer title="Subsurface" isUsed={uses('subsurface')}>
          <SubsurfaceFields />
        </Layer>
      )}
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
        <NumberValue of="iridescenceIor" label="IOR" name="Film index" {...INDEX_SLIDER} />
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
    </>
  );
}

/** Only those that apply to what the material lies on. */
export function Parameters() {
  const { material, own, use } = useEdited();
  const hasSurface = use.shapes.some((shape) => shape !== 'volume' && !(shape === 'strands' && material.hair));
  return (
    <>
      {use.shapes.includes('volume') && (
        <Section title="Volume">
          <VolumeFields />
        </Section>
      )}
      {use.shapes.includes('strands') && (
        <Section title="Hair">
          <HairFields />
        </Section>
      )}
      {hasSurface && <SurfaceParameters />}
      {Object.keys(material.textures).length > 0 && (
        <Layer title="Mapping" isUsed={own.mapping !== undefined || material.triplanar === true}>
          <MappingFields />
        </Layer>
      )}
    </>
  );
}

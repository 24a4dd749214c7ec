import { formatCount, formatSize } from '../format';
import { useWindowState } from '../store/window-store';
import { Section } from '../widgets/Section';

export function ScenePanel() {
  const scene = useWindowState((state) => state.scene);
  if (!scene) return null;
  const rows = {
    Light: scene.environmentName,
    Size: formatSize(scene.sizeMetres),
    Triangles: formatCount(scene.counts.triangles),
    Meshes: formatCount(scene.meshes),
    Instances: formatCount(scene.instances),
    Materials: formatCount(scene.materials),
    Textures: formatCount(scene.textures),
  };
  return (
    <Section title="Scene">
      <dl className="facts selectable">
        {Object.entries(rows).map(([label, value]) => (
          <div key={label}>
            <dt>{label}</dt>
            <dd data-testid={label}>{value}</dd>
          </div>
        ))}
      </dl>
    </Section>
  );
}

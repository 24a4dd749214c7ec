import { formatCount, formatSize } from '../format';
import { useWindowState } from '../store/window-store';
import { Facts } from '../widgets/Facts';
import { Section } from '../widgets/Section';

export function ScenePanel() {
  const scene = useWindowState((state) => state.scene);
  if (!scene) return null;
  const rows = {
    Light: scene.environmentName,
    Size: formatSize(scene.sizeMetres),
    Triangles: formatCount(scene.counts.triangles),
    ...(scene.counts.points > 0 && { Points: formatCount(scene.counts.points) }),
    ...(scene.counts.curves > 0 && { Strands: formatCount(scene.counts.curves) }),
    ...(scene.counts.voxels !== undefined && { Voxels: formatCount(scene.counts.voxels) }),
  };
  const counts = {
    Meshes: formatCount(scene.meshes),
    Instances: formatCount(scene.instances),
    Materials: formatCount(scene.materials),
    Textures: formatCount(scene.textures),
  };
  return (
    <Section title="Scene">
      <div>
        <Facts rows={rows} />
        <div className="fact-columns">
          <Facts rows={counts} />
        </div>
      </div>
    </Section>
  );
}

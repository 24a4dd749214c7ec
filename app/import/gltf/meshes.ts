import { omit } from '../../document/fields';
import type { Subject } from '../../document/report';
import { checkPointCount } from '../cloud/cloud-source';
import { LIMITS, checkLimit } from '../limits';
import { portable } from './buffers';
import type { DracoJob, DracoMesh } from './decode-draco';
import { addLines, type LineUse } from './lines';
import type { MaterialFinder } from './materials';
import type { MeshUse } from './mesh-uses';
import { addPoints } from './points';
import { accessorsOf, isLines, isPoints, readParts, shapeCount, whyNotShown, type PrimitiveSource } from './primitives';
import type { Reading } from './reading';
import type { GltfPrimitive } from './schema';

const subjectOf = ({ name }: MeshUse): Subject => ({ type: 'mesh', name });

/**
 * The use without the primitives that cannot be shown, which are reported, and with its lines set apart. It refuses what
 * is too large or not there.
 */
function showable(
  use: MeshUse,
  { gltf, accessors, context, ignoredExtensions }: Reading,
): MeshUse & { shapes: number; lines: LineUse } {
  const shown = use.primitives.filter((primitive) => {
    const obstacle = whyNotShown(gltf, primitive, context.choices);
    if (obstacle) context.report.add('ignored', subjectOf(use), obstacle);
    ignoredExtensions.reportOn(subjectOf(use), primitive.extensions);
    return !obstacle;
  });
  for (const accessor of shown.flatMap(accessorsOf)) accessors.check(accessor);
  const primitives = shown.filter((primitive) => !isLines(primitive));
  const sum = (some: GltfPrimitive[]): number => some.reduce((total, one) => total + shapeCount(gltf, one), 0);
  const [shapes, points] = [sum(primitives), sum(primitives.filter(isPoints))];
  checkLimit(shapes - points, LIMITS.meshTriangles, 'triangles in one mesh');
  checkPointCount(points);
  return {
    ...use,
    primitives,
    shapes,
    lines: { ...use, primitives: shown.filter(isLines), isAlone: primitives.length === 0 },
  };
}

function* dracoJobs(uses: MeshUse[], { gltf, findView }: Reading): Generator<DracoJob> {
  for (const { attributes: accessors, extensions } of uses.flatMap((use) => use.primitives)) {
    const packed = extensions?.KHR_draco_mesh_compression;
    if (!packed) continue;
    const attributes = Object.entries(packed.attributes).flatMap(([semantic, id]) => {
      if (!Object.hasOwn(accessors, semantic)) return [];
      const { componentType, normalized } = gltf.accessors[accessors[semantic]];
      return { semantic, id, componentType, normalized };
    });
    yield { data: portable(findView(packed.bufferView)), attributes };
  }
}

/** Reads and stores one mesh at a time, while workers decode the compressed ones that come next. */
export async function addMeshes(found: MeshUse[], materialOf: MaterialFinder, reading: Reading): Promise<void> {
  const { accessors, builder, context } = reading;
  const uses = found.map((use) => showable(use, reading));
  const decoded = context.workers.inOrder('decodeDraco', dracoJobs(uses, reading));
  const shapes = uses.reduce((total, use) => total + use.shapes, 0);
  let done = 0;
  await accessors.visit(
    uses,
    (use) => use.primitives.flatMap(accessorsOf),
    async (use) => {
      context.progress('Reading meshes', done / (shapes || 1));
      const sources: PrimitiveSource[] = [];
      for (const primitive of use.primitives) {
        const { id, uvSets, triplanar } = materialOf(primitive);
        const draco = primitive.extensions?.KHR_draco_mesh_compression && ((await decoded.next()).value as DracoMesh);
        const attributes = triplanar ? omit(primitive.attributes, ['TANGENT']) : primitive.attributes;
        sources.push({ primitive: { ...primitive, attributes }, draco, material: id, uvSets });
      }
      const ignore = (text: string): void => context.report.add('ignored', subjectOf(use), text);
      const mesh = { accessors, pose: use.pose, ignore };
      const [points, triangles] = [true, false].map((wanted) =>
        sources.filter(({ primitive }) => isPoints(primitive) === wanted),
      );
      await builder.addMesh(use.name, readParts(triangles, mesh), use.placements);
      await addPoints(use, points, mesh, builder);
      done += use.shapes;
    },
  );
  await addLines(
    uses.flatMap(({ lines }) => (lines.primitives.length > 0 ? lines : [])),
    materialOf,
    reading,
  );
}

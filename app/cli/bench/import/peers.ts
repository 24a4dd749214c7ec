// The other importers. Each times its own import call, so its start-up is left out.
import { measureProcess, type ProcessOptions } from '../measure-process';

export const PEER_NAMES = ['blender', 'assimp'] as const;
/** Also the name of its program. */
export type PeerName = (typeof PEER_NAMES)[number];

/** `overTessera` is its seconds over Tessera's. */
export type PeerRun = { seconds: number; peakBytes: number; overTessera: number } | { failure: string };

interface Peer {
  versionArgs: string[];
  version: RegExp;
  importArgs(file: string): string[];
  seconds: RegExp;
}

const BLENDER_SCRIPT = `
import bpy, numpy, sys, time
# The glTF importer of Blender 3.4 uses this name, which NumPy 1.24 lacks.
numpy.bool = numpy.bool_
path = sys.argv[-1]
bpy.ops.wm.read_factory_settings(use_empty=True)
# Those of "wm" are the C++ importers, which have replaced the Python ones version by version.
importers = {"glb": [("import_scene", "gltf")],
             "obj": [("wm", "obj_import"), ("import_scene", "obj")],
             "ply": [("wm", "ply_import"), ("import_mesh", "ply")]}[path[-3:]]
group, name = next(pair for pair in importers if pair[1] in dir(getattr(bpy.ops, pair[0])))
start = time.perf_counter()
getattr(getattr(bpy.ops, group), name)(filepath=path)
seconds = time.perf_counter() - start
assert any(mesh.polygons for mesh in bpy.data.meshes), "it imported no faces"
print("Imported in %f s" % seconds)
`;
const BLENDER_ARGS = ['--background', '--factory-startup', '--python-exit-code', '1', '--python-expr', BLENDER_SCRIPT];

const PEERS: Record<PeerName, Peer> = {
  blender: {
    versionArgs: ['--version'],
    version: /^Blender (\S+)/m,
    importArgs: (file) => [...BLENDER_ARGS, '--', file],
    seconds: /Imported in ([\d.]+) s/,
  },
  assimp: {
    versionArgs: ['version'],
    version: /^Version (\S+)/m,
    importArgs: (file) => ['info', file, '--raw', '--silent'],
    seconds: /import took approx\. ([\d.]+) seconds/,
  },
};

/** Null if it is not installed. */
export async function peerVersion(name: PeerName, options: ProcessOptions): Promise<string | null> {
  try {
    const { output } = await measureProcess(name, PEERS[name].versionArgs, options);
    return PEERS[name].version.exec(output)?.[1] ?? 'unknown';
  } catch (error) {
    return ((error as Error).cause as NodeJS.ErrnoException).code === 'ENOENT' ? null : 'unknown';
  }
}

/** A peer that fails, as by running out of memory, does not end the benchmark. */
export async function runPeer(
  name: PeerName,
  file: string,
  tesseraSeconds: number,
  options: ProcessOptions,
): Promise<PeerRun> {
  try {
    const { output, peakBytes } = await measureProcess(name, PEERS[name].importArgs(file), options);
    const seconds = Number(PEERS[name].seconds.exec(output)?.[1]);
    if (Number.isNaN(seconds)) return { failure: 'it reported no time' };
    return { seconds, peakBytes, overTessera: seconds / tesseraSeconds };
  } catch (error) {
    return { failure: (error as Error).message };
  }
}

import { rm, stat } from 'node:fs/promises';
import { availableParallelism, cpus } from 'node:os';
import { join } from 'node:path';
import type { DeviceInfo } from '../../../document/stats';
import { printNote } from '../../output';
import type { BenchFlags } from '../basics/bench-basics';
import { makeScanMesh, type ScanMesh } from '../scan-mesh';
import { withScratchFolder } from '../scratch-folder';
import { findDevice } from '../with-bench';
import { WORKLOADS } from '../workloads';
import { measureFirstImage, type FirstImage, type FirstImageOptions, type ImageSettings } from './first-image';
import { writeMeshFile, type MeshFormat } from './mesh-files';
import { peerVersion, runPeer, type PeerName, type PeerRun } from './peers';

export interface ImportBenchFlags extends Pick<BenchFlags, 'device' | 'size' | 'bounces'> {
  triangles: number[];
  formats: MeshFormat[];
  peers: PeerName[];
}

export interface ImportRun {
  format: MeshFormat;
  triangles: number;
  fileBytes: number;
  tessera: FirstImage;
  peers: Partial<Record<PeerName, PeerRun>>;
}

export interface ImportReport {
  device: DeviceInfo;
  import: {
    cpu: { name: string; threads: number };
    image: ImageSettings;
    /** Null for a peer that is not installed. */
    peerVersions: Partial<Record<PeerName, string | null>>;
    runs: ImportRun[];
  };
}

async function measureFile(
  mesh: ScanMesh,
  format: MeshFormat,
  peers: PeerName[],
  options: FirstImageOptions,
): Promise<ImportRun> {
  const { folder, signal } = options;
  const triangles = mesh.indices.length / 3;
  const subject = `${triangles.toLocaleString('en')} triangles as ${format.toUpperCase()}`;
  const begin = (step: string): void => {
    signal.throwIfAborted();
    printNote(`${subject}: ${step}`);
  };
  const file = join(folder, `scan.${format}`);
  begin('writing');
  await writeMeshFile(file, format, mesh, signal);
  begin('tessera');
  const tessera = await measureFirstImage(file, options).catch((cause: unknown) => {
    throw new Error(`Cannot benchmark ${subject}: ${(cause as Error).message}`, { cause });
  });
  const run: ImportRun = { format, triangles, fileBytes: (await stat(file)).size, tessera, peers: {} };
  for (const name of peers) {
    begin(name);
    run.peers[name] = await runPeer(name, file, tessera.seconds, { signal });
  }
  await rm(file);
  return run;
}

/** From a generated file to its first image, beside the time that other programs take to import it. */
export function benchImport(flags: ImportBenchFlags): Promise<ImportReport> {
  const device = findDevice(flags.device);
  const image = { ...(flags.size ?? WORKLOADS[device.kind].size), samples: 1, bounces: flags.bounces };
  return withScratchFolder(async (folder, signal) => {
    const peerVersions: ImportReport['import']['peerVersions'] = {};
    for (const name of flags.peers) peerVersions[name] = await peerVersion(name, { signal });
    const installed = flags.peers.filter((name) => peerVersions[name] !== null);
    const runs: ImportRun[] = [];
    for (const triangles of flags.triangles) {
      const mesh = makeScanMesh(triangles);
      for (const format of flags.formats)
        runs.push(await measureFile(mesh, format, installed, { device: device.kind, image, folder, signal }));
    }
    const cpu = { name: cpus()[0].model, threads: availableParallelism() };
    return { device, import: { cpu, image, peerVersions, runs } };
  });
}

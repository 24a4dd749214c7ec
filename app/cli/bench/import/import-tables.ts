import { megabytes, rounded } from '../../figures';
import { printTables, type Table } from '../tables';
import type { ImportReport, ImportRun } from './bench-import';
import { PEER_NAMES, type PeerName } from './peers';

const fileCells = ({ format, triangles }: ImportRun): Table[number] => [format.toUpperCase(), triangles];

function tesseraTable(runs: ImportRun[]): Table {
  return [
    ['Tessera', 'Triangles', 'File, MB', 'First image, s', 'Peak, MB', 'Scene, MB', 'Peak / scene'],
    ...runs.map((run) => [
      ...fileCells(run),
      megabytes(run.fileBytes),
      rounded(run.tessera.seconds, 2),
      megabytes(run.tessera.peakBytes),
      megabytes(run.tessera.sceneBytes),
      rounded(run.tessera.peakOverScene, 2),
    ]),
  ];
}

function peerTable(name: PeerName, runs: ImportRun[]): Table {
  const rows = runs.flatMap((run) => {
    const result = run.peers[name];
    if (!result) return [];
    const cells =
      'failure' in result
        ? ['', '', `failed: ${result.failure}`]
        : [rounded(result.seconds, 2), megabytes(result.peakBytes), rounded(result.overTessera, 2)];
    return [[...fileCells(run), ...cells]];
  });
  return [[name, 'Triangles', 'Import, s', 'Peak, MB', "Time / Tessera's"], ...rows];
}

export function printImportTables({ device, import: { cpu, image, peerVersions, runs } }: ImportReport): void {
  const about = [
    ['CPU', `${cpu.name}, ${cpu.threads} threads`],
    ['Device', device.name],
    ['Image', `${image.width}x${image.height}, ${image.samples} sample, ${image.bounces} bounces`],
    ...Object.entries(peerVersions).map(([name, version]) => [name, version ?? 'not installed, so skipped']),
  ];
  const peers = PEER_NAMES.filter((name) => peerVersions[name]);
  printTables([about, tesseraTable(runs), ...peers.map((name) => peerTable(name, runs))]);
}

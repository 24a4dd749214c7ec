import { Option, type Command } from 'commander';
import { printBenchTables } from './bench/basics/basics-tables';
import { bench, BENCH_PARTS, type BenchFlags } from './bench/basics/bench-basics';
import { addCompareOptions, publishCompared, type CompareFlags } from './bench/compare/compare-options';
import { addConvergenceCommand } from './bench/convergence/convergence-command';
import { addCyclesCommand } from './bench/cycles/cycles-command';
import { addEffectsCyclesCommand } from './bench/effects-cycles/effects-command';
import { addEffectsCommand } from './bench/effects/effects-command';
import { benchImport, type ImportBenchFlags } from './bench/import/bench-import';
import { addImportOptions, checkImportFlags } from './bench/import/import-options';
import { printImportTables } from './bench/import/import-tables';
import { benchLatency, printLatencyTables } from './bench/latency/bench-latency';
import { benchLimits, LIMIT_PARTS, printLimitsTables, type LimitsFlags } from './bench/limits/bench-limits';
import { checkReportPath, sceneAndCamera, sizeOption } from './bench/options';
import { addPointsCommand } from './bench/points/points-command';
import { addReportOptions, publish, type ReportFlags } from './bench/report';
import { addSpeedCommand } from './bench/speed/speed-command';
import { addSuiteCommand } from './bench/suite/suite-command';
import { benchBuild, printBuildTables } from './bench/trees/bench-build';
import { addVariantsCommand } from './bench/variants/variants-command';
import { addCameraOptions, checkCameraFlags } from './camera-options';
import { deviceOption } from './device-option';
import { numberFrom, parseBounces, parseEnvironment, parsePoint } from './flag-values';

interface Flags extends Omit<BenchFlags, 'only'>, ImportBenchFlags, ReportFlags, CompareFlags {
  only?: BenchFlags['only'] | LimitsFlags['only'] | 'latency' | 'build' | 'import';
}

function checkPartFlags({ only, compare, env }: Flags, command: Command): void {
  if (compare !== undefined && (only === 'import' || only === 'build' || only === 'launches' || only === 'budget'))
    command.error(`error: --compare does not go with --only ${only}`);
  if (only === 'latency' && Array.isArray(env)) command.error('error: --only latency takes a file as --env');
}

async function run(file: string | undefined, flags: Flags): Promise<void> {
  const { only } = flags;
  const { scene, camera } = sceneAndCamera(file, flags);
  checkReportPath(flags, scene, flags.env);
  if (only === 'import') return publish(await benchImport(flags), flags, printImportTables);
  if (only === 'build') return publish(await benchBuild(file, flags), flags, printBuildTables);
  if (only === 'launches' || only === 'budget') {
    const report = await benchLimits(scene, { ...flags, only, camera, isOwnScene: file !== undefined });
    return publish(report, flags, printLimitsTables);
  }
  if (only === 'latency') {
    const env = typeof flags.env === 'string' ? flags.env : undefined;
    await publishCompared('bench', () => benchLatency(scene, { ...flags, env, camera }), flags, printLatencyTables);
    return;
  }
  await publishCompared('bench', () => bench(scene, { ...flags, only, camera }), flags, printBenchTables);
}

export function addBenchCommand(program: Command): void {
  // Or else `bench` would take the flags that its subcommands share with it.
  const command = program
    .enablePositionalOptions()
    .command('bench')
    .description(
      'measure traversal beside stack baselines, samples a second, latency, launches, memory, builds and import',
    )
    .argument('[file]', 'the scene (default: the bundled one)')
    .optionsGroup('Benchmark:')
    .addOption(
      new Option('--only <part>', 'run just this; the last five run only when named').choices([
        ...BENCH_PARTS,
        ...LIMIT_PARTS,
        'latency',
        'build',
        'import',
      ]),
    )
    .addOption(deviceOption())
    .addOption(sizeOption())
    .option('--bounces <n>', 'most scattering events on a path', parseBounces, 8)
    .option('--seconds <s>', 'how long the longest measurements take', numberFrom(0.01, 3600), 2)
    .option('--env <file|R,G,B>', 'the light to render under (default: a studio)', parseEnvironment)
    .option('--light <x,y,z>', 'the centre of the square that shadow rays aim at (default: overhead)', parsePoint)
    .option('--light-size <metres>', "that square's side", numberFrom(0, 1e15));
  addImportOptions(addCompareOptions(addReportOptions(command)));
  addCameraOptions(command).action(async (file: string | undefined, flags: Flags) => {
    checkCameraFlags(flags, command);
    checkImportFlags(file, flags.only, command);
    checkPartFlags(flags, command);
    await run(file, flags);
  });
  command.hook('preSubcommand', (_, subcommand) => {
    if (command.options.some((option) => command.getOptionValueSource(option.attributeName()) === 'cli'))
      command.error(`error: give the flags after "${subcommand.name()}"`);
  });
  addSuiteCommand(command);
  addSpeedCommand(command);
  addVariantsCommand(command);
  addPointsCommand(command);
  addEffectsCommand(command);
  addCyclesCommand(command);
  addEffectsCyclesCommand(command);
  addConvergenceCommand(command);
}

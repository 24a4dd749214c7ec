import { Option, type Command } from 'commander';
import { fileExtension } from '../../document/file-kinds';
import { isLightOutput } from '../../engine/film-passes';
import { LONGEST_LAUNCH_MS } from '../../engine/launch-budget';
import { isProjectPath } from '../../project/project-file';
import { parseBlockSize } from '../options/block-sizes';
import { addCameraOptions, addLensOptions, checkCameraFlags } from '../camera-options';
import {
  integerFrom,
  numberFrom,
  parseBounces,
  parseEnvironment,
  parseImagePath,
  parseSamples,
  parseSize,
} from '../flag-values';
import { KERNEL_CHOICES } from '../kernel-choice';
import { addLookOptions, checkLookFlags } from '../options/look-options';
import { addMaterialOptions } from '../options/material-options';
import { addModelOptions, FILE_HELP } from '../options/model-options';
import { addMotionOptions, checkMotionFlags } from '../options/motion-options';
import { deviceOption } from '../device-option';
import { warnOfDisplayFlags } from '../options/display-options';
import { addRangeOptions, checkRangeFlags } from '../options/range-options';
import { addPointOptions } from '../options/point-options';
import { openProject, projectFlags } from './project-shot';
import { render } from './render';
import type { RenderFlags } from './flags';
import { AOVS, filmOutput, parseLayers, showsSampleCounts } from './outputs';

const EXAMPLES = `
Examples:
  tessera render model.glb --out model.png
  tessera render chair.tessera --out chair.png
  tessera render room.gltf --camera 0 --env sky.hdr --size 1920x1080 --spp 1024 --out room.exr
  tessera render run.glb --frames all --fps 30 --shutter 0.5 --out run.png
  tessera render watch.glb --ground --backdrop transparent --f-stop 4 --out watch.png
  tessera render car.glb --env 0,0,0 --light rectangle:at=0,4,0:size=5x2 --light spot:at=4,2,3:cone=40 --out car.png`;

function checkOutputFlags(flags: RenderFlags, command: Command): void {
  const { out, aov, layers, denoise, sampleRange } = flags;
  if (layers && fileExtension(out) !== 'exr') command.error('error: --layers needs an .exr file for --out');
  if (denoise && (!isLightOutput(filmOutput(aov)) || showsSampleCounts(aov)))
    command.error(`error: --denoise cannot be used with --aov ${aov}, which is not light`);
  // A part passes them on to the merge.
  if (!sampleRange) warnOfDisplayFlags(flags, out);
}

/** Adaptive sampling stops a pixel by all its earlier samples, which a part does not have. */
function checkSplittable({ sampleRange, noiseTarget, project, reference, aov }: RenderFlags, command: Command): void {
  const target = noiseTarget ?? project?.settings.noiseTarget;
  if (!sampleRange || !target || reference || !isLightOutput(filmOutput(aov))) return;
  const subject = noiseTarget ? '--noise-target' : "the project's noise target";
  const reason = 'which needs all earlier samples of a pixel to stop it';
  command.error(
    `error: --sample-range cannot be used with ${subject}, ${reason}. Give --noise-target 0, or split by --frames`,
  );
}

export function addRenderCommand(program: Command): void {
  const command = program
    .command('render')
    .description('path trace a file to an image, or to a sequence of them')
    .argument('<file>', `${FILE_HELP}; or a .tessera project`)
    .optionsGroup('Image:')
    .requiredOption('--out <image>', 'a .png, a .jpg, or an .exr (linear 32-bit RGBA)', parseImagePath)
    .addOption(
      new Option('--size <WxH>', 'in pixels').argParser(parseSize).default({ width: 1280, height: 720 }, '1280x720'),
    )
    .option('--spp <n>', 'samples for each pixel', parseSamples, 64)
    .option('--bounces <n>', 'most scattering events on a path; 1 is direct light only', parseBounces, 8)
    .option('--seed <n>', 'the same seed gives the same image', integerFrom(0, 2 ** 32 - 1), 0)
    .option('--env <file|R,G,B>', 'lights the scene and shows behind it (default: a studio)', parseEnvironment)
    .addOption(new Option('--aov <name>', 'save this in place of the lit image').choices([...AOVS.keys()]))
    .addOption(
      new Option('--layers <names|all>', 'add these to an EXR; they are named as for --aov')
        .argParser(parseLayers)
        .conflicts('aov'),
    )
    .option('--reference', 'unbiased, with a box filter and no default light');
  addRangeOptions(addMotionOptions(addLensOptions(addCameraOptions(addLookOptions(command)))));
  addMaterialOptions(addPointOptions(addModelOptions(command)))
    .optionsGroup('Device:')
    .addOption(deviceOption())
    .option(
      '--vram-budget <MB>',
      'the most device memory to use (default: most of what is free)',
      numberFrom(1, 2 ** 24),
    )
    .option(
      '--launch-ms <ms>',
      'time for one launch (default: 8 if the GPU drives a display, else 50)',
      numberFrom(0.01, LONGEST_LAUNCH_MS),
    )
    .option('--block-size <[kernel=]n>', 'threads a block, for one kernel or for all; may be repeated', parseBlockSize)
    .addOption(
      new Option('--kernels <which>', 'auto specialises them as it goes, and specialised first; the image is the same')
        .choices(KERNEL_CHOICES)
        .default('auto'),
    )
    .option('--stats <file>', 'write times, launches and memory use as JSON')
    .option('--trace <file>', 'write the last launches and kernels as a Chrome trace')
    .optionsGroup('Checkpoints:')
    .option('--checkpoint <file>', 'save the samples here as they come, and go on from those that it holds')
    .option('--checkpoint-seconds <s>', 'how often to save them', numberFrom(0.01, 86_400), 30)
    .addHelpText('after', EXAMPLES)
    .action(async (file: string, flags: RenderFlags) => {
      checkCameraFlags(flags, command);
      checkLookFlags(flags, command);
      if (flags.checkpoint === undefined && command.getOptionValueSource('checkpointSeconds') === 'cli')
        command.error('error: --checkpoint-seconds goes with --checkpoint');
      checkOutputFlags(flags, command);
      const all = isProjectPath(file) ? projectFlags(openProject(file), flags, command) : flags;
      checkMotionFlags(all, command);
      checkRangeFlags(all, command);
      checkSplittable(all, command);
      await render(file, all);
    });
}

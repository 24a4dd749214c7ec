// The flags of motion blur and of sequences.
import type { Command } from 'commander';
import { DEFAULT_SETTINGS, SETTING_RANGES } from '../../document/document';
import type { MotionSettings } from '../../document/motion';
import type { Project } from '../../project/project';
import { numberFrom } from '../flag-values';
import type { RangeFlags } from './range-options';

export interface MotionFlags {
  shutter?: number;
  fps?: number;
  turntable?: number;
}

type WithProject = MotionFlags & { project?: Pick<Project, 'settings'> };

const within = ({ min, max }: { min: number; max: number }): ((text: string) => number) => numberFrom(min, max);

export function addMotionOptions(command: Command): Command {
  const { shutter, framesPerSecond, turntableSeconds } = SETTING_RANGES;
  return command
    .optionsGroup('Motion:')
    .option('--shutter <share>', 'of a frame that it is open, around --time; 0.5 is usual, 0 is off', within(shutter))
    .option('--fps <n>', `frames a second (default: ${DEFAULT_SETTINGS.framesPerSecond})`, within(framesPerSecond))
    .option('--turntable <seconds>', 'for one turn of a turntable, for --frames or for blur', within(turntableSeconds));
}

/** A project's own settings, with the flags over them. */
export function chooseMotion({ shutter, fps, turntable, project }: WithProject): MotionSettings {
  const own = project?.settings ?? DEFAULT_SETTINGS;
  return {
    motionBlur: shutter !== undefined || own.motionBlur,
    shutter: shutter ?? own.shutter,
    framesPerSecond: fps ?? own.framesPerSecond,
    turntableSeconds: turntable ?? own.turntableSeconds,
  };
}

export function checkMotionFlags(flags: WithProject & RangeFlags, command: Command): void {
  if ((flags.fps ?? flags.turntable) !== undefined && !flags.frames && !chooseMotion(flags).motionBlur)
    command.error('error: --fps and --turntable go with --frames or --shutter, or with a project that has motion blur');
}

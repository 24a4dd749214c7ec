import type { Vec3 } from '../../document/vector';
import type { TracerOptions } from '../../engine/addon';
import type { ExrLayer } from '../../engine/exr-layers';
import type { Project } from '../../project/project';
import type { BlockSize } from '../options/block-sizes';
import type { Size } from '../flag-values';
import type { KernelChoice } from '../kernel-choice';
import type { LookFlags } from '../options/look-options';
import type { MaterialFlags } from '../options/material-options';
import type { ModelFlags } from '../options/model-options';
import type { MotionFlags } from '../options/motion-options';
import type { PointFlags } from '../options/point-options';
import type { RangeFlags } from '../options/range-options';
import type { CameraFlags } from '../render-camera';
import type { Frame } from './frame';

export interface RenderFlags
  extends CameraFlags, LookFlags, MaterialFlags, ModelFlags, MotionFlags, PointFlags, RangeFlags {
  out: string;
  size: Size;
  spp: number;
  bounces: number;
  seed: number;
  env?: string | Vec3;
  /** A key of AOVS. */
  aov?: string;
  layers?: ExrLayer[];
  reference?: boolean;
  device: TracerOptions['device'];
  vramBudget?: number;
  launchMs?: number;
  blockSize?: BlockSize[];
  kernels: KernelChoice;
  checkpoint?: string;
  checkpointSeconds: number;
  stats?: string;
  trace?: string;
  /** No flag sets it: it is the file, if that is a project. */
  project?: Project;
  /** No flag sets it: it is the one of `frames` that is being rendered. */
  frame?: Frame;
}

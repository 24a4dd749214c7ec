// The flags that say how point clouds show.
import { Option, type Command } from 'commander';
import {
  DEFAULT_POINT_STYLE,
  offeredColorings,
  POINT_COLORINGS,
  POINT_SHAPES,
  POINT_SIZE_RANGE,
  type PointStyle,
} from '../../document/points';
import type { Scene } from '../../document/scene';
import { numberFrom } from '../flag-values';
import { printWarning } from '../output';

export interface PointFlags {
  pointShape?: PointStyle['shape'];
  pointSize?: number;
  pointColor?: PointStyle['colorBy'];
  pointOutliers?: boolean;
}

export function addPointOptions(command: Command): Command {
  return command
    .optionsGroup('Points:')
    .addOption(new Option('--point-shape <shape>', "of a cloud's points (default: discs)").choices(POINT_SHAPES))
    .option(
      '--point-size <factor>',
      "multiplies each point's own radius (default: 1, which just closes the surface)",
      numberFrom(POINT_SIZE_RANGE.min, POINT_SIZE_RANGE.max),
    )
    .addOption(new Option('--point-color <by>', 'what colours the points (default: file)').choices(POINT_COLORINGS))
    .option('--point-outliers', 'show stray points too')
    .option('--no-point-outliers', 'leave them out, even if a project shows them');
}

export function hasPointFlags({ pointShape, pointSize, pointColor, pointOutliers }: PointFlags): boolean {
  return (pointShape ?? pointSize ?? pointColor ?? pointOutliers) !== undefined;
}

/** The scene's own style, with the flags over it. It warns of flags that can have no effect. */
export function choosePointStyle({ meshes, pointStyle = DEFAULT_POINT_STYLE }: Scene, flags: PointFlags): PointStyle {
  const { pointShape, pointSize, pointColor, pointOutliers } = flags;
  const offered = offeredColorings(meshes);
  if (offered.length === 0 && hasPointFlags(flags))
    printWarning('The --point flags have no effect, since the scene has no point cloud.');
  else if (pointColor && !offered.includes(pointColor))
    printWarning(`No cloud has the data for --point-color ${pointColor}, so the points have the material's colour.`);
  return {
    shape: pointShape ?? pointStyle.shape,
    size: pointSize ?? pointStyle.size,
    colorBy: pointColor ?? pointStyle.colorBy,
    showOutliers: pointOutliers ?? pointStyle.showOutliers,
  };
}

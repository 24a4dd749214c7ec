import type { Camera } from '../../document/camera';
import { lookEnvironment, lookLights, lookView, type Look } from '../../document/look';
import { shutterSecondsOf } from '../../document/motion';
import type { Environment, Scene } from '../../document/scene';
import { turnedAround } from '../../document/sequence';
import type { View } from '../../engine/addon';
import { isLightOutput } from '../../engine/film-passes';
import { loadEnvironment, STUDIO_LIGHT } from '../load-environment';
import { loadSources } from '../load-scene';
import { sourcesOf } from '../options/model-options';
import { chooseLook } from '../options/look-options';
import { withMaterials } from '../options/material-options';
import { chooseMotion } from '../options/motion-options';
import { printWarning } from '../output';
import { choosePointStyle } from '../options/point-options';
import { loadProject } from './project-shot';
import { chooseCamera } from '../render-camera';
import type { RenderFlags } from './flags';
import { posedSources, withSteadyBounds } from './frame';
import { withBlur } from './motion';
import { filmOutput } from './outputs';

/** All that decides the film. */
export interface Shot {
  /** With the lights that shine, in place of the file's. */
  scene: Scene;
  environment: Environment;
  view: View;
  /** A part of a job leaves out the samples before this. */
  firstSample?: number;
}

export function plainView(camera: Camera, { size, bounces, seed, reference = false, aov }: RenderFlags): View {
  return { camera, ...size, bounces, seed, reference, output: filmOutput(aov), background: 'environment' };
}

export async function loadShot(
  file: string,
  flags: RenderFlags,
  warn = printWarning,
): Promise<{ shot: Shot; look: Look }> {
  const shutterSeconds = shutterSecondsOf(chooseMotion(flags));
  const { frame, sampleRange } = flags;
  const project = flags.project && (await loadProject(flags.project, flags, shutterSeconds, warn));
  const loaded = project?.scene ?? (await loadSources(posedSources(sourcesOf(file, flags), frame), shutterSeconds));
  const scene = withSteadyBounds(withMaterials(loaded, flags, warn), frame);
  scene.warnings.forEach((warning) => warn(warning));
  const still = {
    look: chooseLook(scene, flags, project?.look),
    camera: chooseCamera(scene, flags, flags.size.width / flags.size.height, project?.camera),
  };
  const { look, camera } = frame?.degrees ? turnedAround(still.camera, still.look, frame.degrees) : still;
  const view = { ...plainView(camera, flags), ...lookView(look, { bounds: project?.groundBounds ?? scene.bounds }) };
  const needsStudio = !flags.reference && !look.sky && isLightOutput(view.output);
  const source = await loadEnvironment(flags.env ?? (needsStudio ? STUDIO_LIGHT : [0, 0, 0]), scene, warn);
  const lit = { ...scene, lights: lookLights(look, scene), pointStyle: choosePointStyle(scene, flags) };
  const shot = { scene: lit, environment: lookEnvironment(look, source), view, firstSample: sampleRange?.first };
  return { look, shot: withBlur(shot, flags, warn) };
}

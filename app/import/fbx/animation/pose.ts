import type { ReadChoices } from '../../../document/model';
import type { Vec3 } from '../../../document/vector';
import { linked, type FbxDocument, type FbxObject, type ObjectBody } from '../scene/fbx-document';
import type { Properties } from '../scene/properties';
import { readCurve } from './curve';
import { extrapolatedValue } from './extrapolation';
import { blended } from './layer-blend';
import { ticksPerSecond, type Stack } from './stacks';

const AXIS_CHANNELS = ['d|X', 'd|Y', 'd|Z'];
const FIRST_VERSION_WITH_FLOAT_BITS = 7200;

interface Layer {
  /** 0 for the bottom one. */
  level: number;
  object: FbxObject;
  properties?: Properties;
}

/** Opens objects with their properties as they are at the chosen time, or as saved if nothing is chosen. */
export class Pose {
  private readonly layerOfCurveNode = new Map<FbxObject, Layer>();
  private readonly time: number;
  private readonly ticksPerSecond: number;

  constructor(
    private readonly document: FbxDocument,
    stacks: Stack[],
    { animation, time }: ReadChoices,
  ) {
    const stack = animation === undefined && time === undefined ? undefined : stacks.at(animation ?? 0);
    this.time = time ?? stack?.start ?? 0;
    this.ticksPerSecond = ticksPerSecond(document);
    stack?.layers.forEach((object, level) => {
      const layer = { level, object };
      for (const curveNode of linked(object, 'AnimationCurveNode')) this.layerOfCurveNode.set(curveNode, layer);
    });
  }

  async open(object: FbxObject): Promise<ObjectBody> {
    const body = this.document.open(object);
    const drivers = object.links.flatMap((link) => {
      const layer = this.layerOfCurveNode.get(link.object);
      return layer ? { ...link, layer } : [];
    });
    for (const { object: curveNode, property, layer } of drivers.sort((a, b) => a.layer.level - b.layer.level)) {
      const value = await this.evaluate(curveNode, body.properties.vector(property));
      if (!value) continue;
      const settings = (layer.properties ??= await this.openLayer(layer.object));
      if (settings.flag('Mute', false)) continue;
      body.properties.set(property, layer.level === 0 ? value : blended(body.properties, property, value, settings));
    }
    return body;
  }

  private async openLayer(layer: FbxObject): Promise<Properties> {
    const { properties } = this.document.open(layer);
    for (const curveNode of linked(layer, 'AnimationCurveNode', 'Weight')) {
      properties.set('Weight', (await this.evaluate(curveNode)) ?? []);
    }
    return properties;
  }

  /** A curve node has a channel for each axis or a single one, and a resting value for those with no curve. */
  private async evaluate(curveNode: FbxObject, saved?: Vec3): Promise<Vec3 | undefined> {
    const { properties } = this.document.open(curveNode);
    const floatsAsBits = this.document.isText && this.document.version >= FIRST_VERSION_WITH_FLOAT_BITS;
    const axisOf = (channel: string): number => Math.max(AXIS_CHANNELS.indexOf(channel), 0);
    const values: (number | undefined)[] = [];
    for (const channel of properties.names()) {
      if (channel.startsWith('d|')) values[axisOf(channel)] = properties.number(channel);
    }
    for (const { object, property } of curveNode.links) {
      if (object.kind !== 'AnimationCurve') continue;
      const { fields } = this.document.open(object);
      const curve = await readCurve(fields, this.ticksPerSecond, floatsAsBits);
      values[axisOf(property)] = extrapolatedValue(curve, fields, this.time) ?? values[axisOf(property)];
    }
    return values.length > 0 ? ([0, 1, 2].map((axis) => values[axis] ?? saved?.[axis] ?? 0) as Vec3) : undefined;
  }
}

import type { FileRange } from '../../files/file-range';
import { readRecords } from '../records/read-records';
import { Fields, asText, type FbxRecord, type Value } from '../records/record';
import { Properties } from './properties';

const OLDEST_VERSION = 6000;
const FIRST_VERSION_WITH_IDS = 7000;

export interface Link {
  object: FbxObject;
  /** The owner's property that the link goes to, or '' for the owner itself. */
  property: string;
}

export interface FbxObject {
  /** Such as "Model", "Geometry" or "Deformer". */
  kind: string;
  /** Such as "Mesh", "LimbNode" or "Skin". */
  type: string;
  name: string;
  record: FbxRecord;
  /** What is connected to it, in the file's order, which numbers its materials. */
  links: Link[];
}

export interface ObjectBody {
  fields: Fields;
  properties: Properties;
}

/** The objects of a kind that are connected to `owner` itself, or else to the given property of it. */
export function linked(owner: FbxObject, kind: string, property = ''): FbxObject[] {
  return owner.links.flatMap((link) => (link.object.kind === kind && link.property === property ? link.object : []));
}

/** The binary encoding has "name\0\1class", and the text one "class::name". */
function plainName(label: string): string {
  return label.includes('\0\x01') ? label.slice(0, label.indexOf('\0\x01')) : label.replace(/^\w*::/, '');
}

/** A file's objects and how they are connected. What is inside each stays on disk until it is opened. */
export class FbxDocument {
  readonly version: number;
  readonly isText: boolean;
  readonly sections: Fields;
  readonly header: Fields;
  readonly settings: Properties;
  /** Blender gives several properties a meaning of its own, and since 2.80 those of materials too. */
  readonly isFromBlender: boolean;
  readonly hasBlenderMaterials: boolean;
  private readonly kinds = new Map<string, FbxObject[]>();
  private readonly templates = new Map<string, Properties>();

  constructor(range: FileRange) {
    const { version, isText, sections } = readRecords(range);
    this.isText = isText;
    this.sections = new Fields(sections);
    this.header = this.sections.inside('FBXHeaderExtension');
    this.version = version ?? this.header.number('FBXVersion') ?? FIRST_VERSION_WITH_IDS;
    if (this.version < OLDEST_VERSION) {
      throw new Error('it is older than FBX 6; export it as FBX 2011 or later');
    }
    const absent = ['Objects', 'Connections'].find((name) => !this.sections.find(name));
    if (absent) throw new Error(`it is cut short: it has no ${absent} section`);
    const blender = /^Blender \(.*?\) - (\d+\.\d+)/.exec(this.header.text('Creator'));
    this.isFromBlender = blender !== null;
    this.hasBlenderMaterials = Number(blender?.[1]) >= 2.8;
    this.readTemplates();
    this.readObjects();
    const settings = this.sections.find('GlobalSettings') ?? this.all('GlobalSettings').at(0)?.record;
    this.settings = new Properties(Fields.of(settings));
  }

  /** Version 6 knows objects by their names, and keeps meshes and cameras inside their models. */
  get isLegacy(): boolean {
    return this.version < FIRST_VERSION_WITH_IDS;
  }

  all(kind: string): FbxObject[] {
    return this.kinds.get(kind) ?? [];
  }

  open({ kind, type, record }: FbxObject): ObjectBody {
    const fields = Fields.of(record);
    // A kind has one template, and a light's must not serve for a camera.
    const template = this.templates.get(kind === 'NodeAttribute' ? `Fbx${type}` : kind);
    return { fields, properties: new Properties(fields, template) };
  }

  private readTemplates(): void {
    for (const definition of this.sections.inside('Definitions').all('ObjectType')) {
      const kind = asText(definition.values[0]);
      for (const template of Fields.of(definition).all('PropertyTemplate')) {
        const key = kind === 'NodeAttribute' ? asText(template.values[0]).replace(/^K/, '') : kind;
        this.templates.set(key, new Properties(Fields.of(template)));
      }
    }
  }

  private readObjects(): void {
    const byId = new Map<Value, FbxObject>();
    for (const record of this.sections.inside('Objects').records) {
      const { name: kind, values } = record;
      const [label, type] = values.slice(typeof values[0] === 'string' ? 0 : 1);
      const object = { kind, type: asText(type), name: plainName(asText(label)), record, links: [] };
      byId.set(values[0], object);
      if (!this.kinds.has(kind)) this.kinds.set(kind, []);
      this.all(kind).push(object);
    }
    for (const { values } of this.sections.inside('Connections').records) {
      if (values[0] !== 'OO' && values[0] !== 'OP') continue;
      const object = byId.get(values[1]);
      if (object) byId.get(values[2])?.links.push({ object, property: asText(values[3]) });
    }
  }
}

// Turns three.js geometry and placements into a glTF document.
import { type Accessor, Document, type GLTF, type Material, type Mesh, NodeIO } from '@gltf-transform/core';
import { ALL_EXTENSIONS, EXTMeshGPUInstancing } from '@gltf-transform/extensions';
import { type BufferGeometry, MathUtils, PerspectiveCamera, type Quaternion, type Vector3 } from 'three';

export interface Placement {
  position: Vector3;
  rotation: Quaternion;
  scale: Vector3;
}

const ATTRIBUTES = [
  { name: 'position', semantic: 'POSITION', type: 'VEC3' },
  { name: 'normal', semantic: 'NORMAL', type: 'VEC3' },
  { name: 'uv', semantic: 'TEXCOORD_0', type: 'VEC2' },
  { name: 'color', semantic: 'COLOR_0', type: 'VEC3' },
] as const;

/** glTF keeps the greatest value of each width for restarting strips. */
function indicesOf(values: ArrayLike<number>): Uint16Array<ArrayBuffer> | Uint32Array<ArrayBuffer> {
  const wide = Uint32Array.from(values);
  return wide.every((index) => index < 0xffff) ? Uint16Array.from(wide) : wide;
}

export class Model {
  readonly document = new Document();
  private readonly buffer = this.document.createBuffer();
  private readonly scene = this.document.createScene('Showcase');
  private readonly accessors = new Map<ArrayLike<number>, Accessor>();

  constructor() {
    this.document.getRoot().setDefaultScene(this.scene);
  }

  add(name: string, geometry: BufferGeometry, material: Material, position?: Vector3): void {
    const node = this.document.createNode(name).setMesh(this.mesh(name, geometry, material));
    if (position) node.setTranslation(position.toArray());
    this.scene.addChild(node);
  }

  addInstances(name: string, geometry: BufferGeometry, material: Material, placements: Placement[]): void {
    const column = (key: keyof Placement, type: GLTF.AccessorType) =>
      this.accessor(
        placements.flatMap((placement) => [...placement[key]]),
        type,
      );
    const instances = this.document
      .createExtension(EXTMeshGPUInstancing)
      .createInstancedMesh()
      .setAttribute('TRANSLATION', column('position', 'VEC3'))
      .setAttribute('ROTATION', column('rotation', 'VEC4'))
      .setAttribute('SCALE', column('scale', 'VEC3'));
    const node = this.document.createNode(name).setMesh(this.mesh(name, geometry, material));
    this.scene.addChild(node.setExtension(EXTMeshGPUInstancing.EXTENSION_NAME, instances));
  }

  addCamera(position: Vector3, target: Vector3, fovDegrees: number): void {
    const aim = new PerspectiveCamera();
    aim.position.copy(position);
    aim.lookAt(target);
    const camera = this.document.createCamera().setYFov(MathUtils.degToRad(fovDegrees)).setZNear(0.01);
    const node = this.document.createNode('Camera').setCamera(camera);
    this.scene.addChild(node.setTranslation(position.toArray()).setRotation(aim.quaternion.toArray()));
  }

  toGlb(): Promise<Uint8Array> {
    return new NodeIO().registerExtensions(ALL_EXTENSIONS).writeBinary(this.document);
  }

  private mesh(name: string, geometry: BufferGeometry, material: Material): Mesh {
    const primitive = this.document.createPrimitive().setMaterial(material);
    for (const { name, semantic, type } of ATTRIBUTES.filter(({ name }) => geometry.hasAttribute(name))) {
      primitive.setAttribute(semantic, this.accessor(geometry.getAttribute(name).array, type));
    }
    if (geometry.index) primitive.setIndices(this.accessor(geometry.index.array, 'SCALAR'));
    return this.document.createMesh(name).addPrimitive(primitive);
  }

  /** Stores an array once, however many meshes use it. Scalars are indices; all else is floats. */
  private accessor(values: ArrayLike<number>, type: GLTF.AccessorType): Accessor {
    let accessor = this.accessors.get(values);
    if (!accessor) {
      const array = type === 'SCALAR' ? indicesOf(values) : Float32Array.from(values);
      accessor = this.document.createAccessor().setBuffer(this.buffer).setType(type).setArray(array);
      this.accessors.set(values, accessor);
    }
    return accessor;
  }
}

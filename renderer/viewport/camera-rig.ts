import { MOUSE, OrthographicCamera, PerspectiveCamera, Vector3 } from 'three';
import { OrbitControls } from 'three/addons/controls/OrbitControls.js';
import type { Camera } from '../../app/document/camera';

/** How near and how far zooming goes, in scene sizes. Nearer than this, the tracer's floats run out. */
const ZOOM_RANGE = { min: 1e-4, max: 1e3 };

/**
 * Turntable orbit, pan and zoom. OrbitControls ignores moves under a millimetre, so each gesture runs in a space of
 * its own, with the target at the origin and the camera one unit away. Then scenes of every size feel the same.
 */
export class CameraRig {
  private readonly perspective = new PerspectiveCamera();
  private readonly orthographic = new OrthographicCamera();
  private readonly controls: OrbitControls;
  private current: Camera | null = null;
  private sceneSize = 1;
  /** The gesture's space, in scene space. */
  private readonly origin = new Vector3();
  private unit = 1;

  constructor(
    private readonly surface: HTMLElement,
    private readonly onMove: (camera: Camera) => void,
  ) {
    this.controls = new OrbitControls(this.perspective, surface);
    this.controls.mouseButtons = { LEFT: MOUSE.ROTATE, MIDDLE: MOUSE.PAN, RIGHT: MOUSE.PAN };
    this.controls.rotateSpeed = 0.6;
    this.controls.zoomSpeed = 2;
    this.controls.keyRotateSpeed = 8;
    this.controls.listenToKeyEvents(surface);
    this.controls.addEventListener('start', () => this.rebase());
    this.controls.addEventListener('change', () => this.moved());
  }

  /** Takes a camera from elsewhere. It stays exactly as given, roll included, until the user moves it. */
  place(camera: Camera, sceneSize: number): void {
    this.current = camera;
    this.sceneSize = sceneSize;
    this.rebase();
  }

  private rebase(): void {
    const { current: camera, controls } = this;
    if (!camera) return;
    this.origin.fromArray(camera.target);
    const offset = new Vector3(...camera.position).sub(this.origin);
    this.unit = offset.length();

    if (camera.orthographicHeight === undefined) {
      this.perspective.fov = camera.fovDegrees;
      controls.object = this.perspective;
      controls.minDistance = Math.min(1, (ZOOM_RANGE.min * this.sceneSize) / this.unit);
      controls.maxDistance = Math.max(1, (ZOOM_RANGE.max * this.sceneSize) / this.unit);
    } else {
      const top = camera.orthographicHeight / this.unit / 2;
      const right = (top * this.surface.clientWidth) / this.surface.clientHeight;
      controls.object = Object.assign(this.orthographic, { top, bottom: -top, right, left: -right, zoom: 1 });
      controls.minZoom = Math.min(1, camera.orthographicHeight / (ZOOM_RANGE.max * this.sceneSize));
      controls.maxZoom = Math.max(1, camera.orthographicHeight / (ZOOM_RANGE.min * this.sceneSize));
    }
    controls.target.set(0, 0, 0);
    controls.object.position.copy(offset).divideScalar(this.unit);

    // The controls report this update as a move, which it is not.
    this.current = null;
    controls.update();
    controls.object.updateMatrixWorld();
    this.current = camera;
  }

  private moved(): void {
    if (!this.current) return;
    const { object, target } = this.controls;
    // Panning reads the camera's axes from its matrix.
    object.updateMatrixWorld();
    const toScene = (point: Vector3) => point.clone().multiplyScalar(this.unit).add(this.origin).toArray();
    this.current = {
      position: toScene(object.position),
      target: toScene(target),
      // The camera's own up, which is still well defined when it looks straight down.
      up: new Vector3(0, 1, 0).applyQuaternion(object.quaternion).toArray(),
      fovDegrees: this.current.fovDegrees,
      ...(object === this.orthographic && {
        orthographicHeight: (2 * this.orthographic.top * this.unit) / this.orthographic.zoom,
      }),
    };
    this.onMove(this.current);
  }
}

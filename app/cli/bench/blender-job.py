"""What the scripts for Cycles share. blender-job.ts puts this text before theirs.

Scenes stay Y up: nothing in them depends on which way is up.
"""
import json
import math
import sys
from pathlib import Path
from typing import Callable

import bpy
from bpy.types import ID, Object, Scene
from mathutils import Matrix, Vector


def matrix_of(affine: list) -> Matrix:
    return Matrix([affine[0:4], affine[4:8], affine[8:12], [0, 0, 0, 1]])


def place(scene: Scene, data: ID, matrix: Matrix = Matrix()) -> Object:
    thing = bpy.data.objects.new(data.name, data)
    thing.matrix_world = matrix
    scene.collection.objects.link(thing)
    return thing


def add_camera(scene: Scene, camera: dict) -> None:
    position = Vector(camera["position"])
    back = (position - Vector(camera["target"])).normalized()
    right = Vector(camera["up"]).cross(back).normalized()
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit = "VERTICAL"
    lens.angle_y = math.radians(camera["fovDegrees"])
    turn = Matrix([right, back.cross(right), back]).transposed().to_4x4()
    scene.camera = place(scene, lens, Matrix.Translation(position) @ turn)


def add_light(scene: Scene, job: dict) -> None:
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = [*job["sky"], 1]
    for source in job["suns"]:
        sun = bpy.data.lights.new(source["name"], "SUN")
        sun.color, sun.energy, sun.angle = source["color"], source["intensity"], 2 * source["angularRadius"]
        place(scene, sun, Vector(source["direction"]).to_track_quat("-Z").to_matrix().to_4x4())


def empty_scene(job: dict) -> Scene:
    """With none of the bias that can be turned off, as in Tessera's reference mode."""
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    render, cycles = scene.render, scene.cycles
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y, render.resolution_percentage = job["width"], job["height"], 100
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.light_sampling_threshold = cycles.blur_glossy = 0
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1
    for limit in ("max", "diffuse", "glossy", "transmission", "volume"):
        setattr(cycles, limit + "_bounces", job["bounces"] - 1)  # Cycles does not count the first scattering event
    image = render.image_settings
    image.file_format, image.color_mode, image.color_depth, image.exr_codec = "OPEN_EXR", "RGB", "32", "NONE"
    return scene


def run_job(add_things: Callable[[Scene, dict], None], clock: Callable[[], float]) -> None:
    """Saves each of the job's renders, and prints its time by `clock`. The last argument is the job's JSON file."""
    try:
        job = json.loads(Path(sys.argv[-1]).read_text(encoding="utf-8"))
        scene = empty_scene(job)
        add_camera(scene, job["camera"])
        add_things(scene, job)
        add_light(scene, job)
        for render in job["renders"]:
            scene.cycles.samples, scene.cycles.seed = render["samples"], render["seed"]
            scene.update_tag()  # or a kept scene keeps its settings too
            start = clock()
            bpy.ops.render.render()
            print(f"render seconds: {clock() - start:.4f}", flush=True)
            bpy.data.images["Render Result"].save_render(render["image"])
    except Exception as error:
        # The last line of stderr is what the user is told.
        print(" ".join(str(error).split()), file=sys.stderr)
        sys.exit(1)

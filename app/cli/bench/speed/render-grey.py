"""Renders Tessera's cached meshes in grey with Cycles, and prints each render's time. run-blender.ts writes the job.

It reads the cache itself (docs/scene-cache.md), so both renderers get the same triangles and normals, and Blender needs
no importer. The scene stays Y up: nothing in it depends on which way is up.
"""
import json
import math
import struct
import sys
import time
from array import array
from pathlib import Path

import bpy
from mathutils import Matrix, Vector

HEADER_BYTES = 64
SECTION_ALIGNMENT = 16
HAS_NORMALS = 1


def read_mesh(path, material):
    data = Path(path).read_bytes()
    vertices, triangles, _, flags = struct.unpack_from("<4I", data, 8)
    at = HEADER_BYTES

    def section(kind, count):
        nonlocal at
        values = array(kind)
        size = count * values.itemsize
        values.frombytes(data[at:at + size])
        at += size + -size % SECTION_ALIGNMENT
        return values

    mesh = bpy.data.meshes.new("mesh")
    mesh.vertices.add(vertices)
    mesh.vertices.foreach_set("co", section("f", 3 * vertices))
    mesh.loops.add(3 * triangles)
    mesh.loops.foreach_set("vertex_index", section("i", 3 * triangles))
    mesh.polygons.add(triangles)
    mesh.polygons.foreach_set("loop_start", range(0, 3 * triangles, 3))
    if bpy.app.version < (3, 6):
        mesh.polygons.foreach_set("loop_total", [3] * triangles)
    mesh.polygons.foreach_set("use_smooth", [bool(flags & HAS_NORMALS)] * triangles)
    mesh.update(calc_edges=True)
    section("H", triangles)
    if flags & HAS_NORMALS:
        normals = section("f", 3 * vertices)
        if bpy.app.version < (4, 1):
            mesh.use_auto_smooth = True
        mesh.normals_split_custom_set_from_vertices(list(zip(normals[0::3], normals[1::3], normals[2::3])))
    mesh.materials.append(material)
    return mesh


def grey_material(job):
    material = bpy.data.materials.new("grey")
    material.use_nodes = True
    inputs = material.node_tree.nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = [*job["baseColor"], 1]
    inputs["Roughness"].default_value = job["roughness"]
    return material


def place(scene, data, matrix):
    thing = bpy.data.objects.new(data.name, data)
    thing.matrix_world = matrix
    scene.collection.objects.link(thing)
    return thing


def add_camera(scene, camera):
    position = Vector(camera["position"])
    back = (position - Vector(camera["target"])).normalized()
    right = Vector(camera["up"]).cross(back).normalized()
    lens = bpy.data.cameras.new("camera")
    lens.sensor_fit, lens.clip_start, lens.clip_end = "VERTICAL", 1e-4, 1e8
    lens.angle_y = math.radians(camera["fovDegrees"])
    turn = Matrix([right, back.cross(right), back]).transposed().to_4x4()
    scene.camera = place(scene, lens, Matrix.Translation(position) @ turn)


def add_light(scene, job):
    scene.world = bpy.data.worlds.new("sky")
    scene.world.use_nodes = True
    scene.world.node_tree.nodes["Background"].inputs["Color"].default_value = [*job["sky"], 1]
    sun = bpy.data.lights.new("sun", "SUN")
    sun.energy, sun.angle = job["sun"]["intensity"], 2 * job["sun"]["angularRadius"]
    place(scene, sun, Vector(job["sun"]["direction"]).to_track_quat("-Z").to_matrix().to_4x4())


def use_first_gpu(scene):
    preferences = bpy.context.preferences.addons["cycles"].preferences
    preferences.compute_device_type = "CUDA"
    gpus = [device for device in preferences.get_devices_for_type("CUDA") if device.type == "CUDA"]
    if not gpus:
        raise RuntimeError("Blender finds no CUDA device")
    for device in preferences.devices:
        device.use = device.id == gpus[0].id
    scene.cycles.device = "GPU"


def configure(scene, job):
    """No bias, as in Tessera's reference mode."""
    render, cycles = scene.render, scene.cycles
    render.engine = "CYCLES"
    render.resolution_x, render.resolution_y, render.resolution_percentage = job["width"], job["height"], 100
    cycles.use_denoising = cycles.use_adaptive_sampling = False
    cycles.sample_clamp_direct = cycles.sample_clamp_indirect = cycles.light_sampling_threshold = cycles.blur_glossy = 0
    cycles.pixel_filter_type, cycles.filter_width = "BOX", 1
    # Cycles does not count the first scattering event.
    cycles.max_bounces = cycles.diffuse_bounces = cycles.glossy_bounces = job["bounces"] - 1
    image = render.image_settings
    image.file_format, image.color_mode, image.color_depth, image.exr_codec = "OPEN_EXR", "RGB", "32", "NONE"
    if job["device"] == "cuda":
        use_first_gpu(scene)


def main(job):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    scene = bpy.context.scene
    configure(scene, job)
    material = grey_material(job)
    meshes = {mesh["id"]: read_mesh(mesh["file"], material) for mesh in job["meshes"]}
    for instance in job["instances"]:
        entries = instance["transform"]
        place(scene, meshes[instance["mesh"]], Matrix([entries[0:4], entries[4:8], entries[8:12], [0, 0, 0, 1]]))
    add_camera(scene, job["camera"])
    add_light(scene, job)

    for render in job["renders"]:
        scene.cycles.samples, scene.cycles.seed = render["samples"], render["seed"]
        start = time.perf_counter()
        bpy.ops.render.render()
        print(f"render seconds: {time.perf_counter() - start:.4f}", flush=True)
        bpy.data.images["Render Result"].save_render(render["image"])


try:
    main(json.loads(Path(sys.argv[-1]).read_text()))
except Exception as error:
    # The last line of stderr is what the user is told.
    print(" ".join(str(error).split()), file=sys.stderr)
    sys.exit(1)

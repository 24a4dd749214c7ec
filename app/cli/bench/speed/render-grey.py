"""Renders Tessera's cached meshes in grey with Cycles, and prints each render's time. run-blender.ts writes the job.

It reads the cache itself (docs/scene-cache.md), so both renderers get the same triangles and normals, and Blender needs
no importer. This text follows that of blender-job.py.
"""
import struct
import time
from array import array
from pathlib import Path

import bpy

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


def use_first_gpu(scene):
    preferences = bpy.context.preferences.addons["cycles"].preferences
    preferences.compute_device_type = "CUDA"
    gpus = [device for device in preferences.get_devices_for_type("CUDA") if device.type == "CUDA"]
    if not gpus:
        raise RuntimeError("Blender finds no CUDA device")
    for device in preferences.devices:
        device.use = device.id == gpus[0].id
    scene.cycles.device = "GPU"


def add_things(scene, job):
    if job["device"] == "cuda":
        use_first_gpu(scene)
    scene.camera.data.clip_start, scene.camera.data.clip_end = 1e-4, 1e8
    material = grey_material(job)
    meshes = {mesh["id"]: read_mesh(mesh["file"], material) for mesh in job["meshes"]}
    for instance in job["instances"]:
        place(scene, meshes[instance["mesh"]], matrix_of(instance["transform"]))


run_job(add_things, time.perf_counter)

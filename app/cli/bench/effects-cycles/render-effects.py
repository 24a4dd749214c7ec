"""Renders an effect scene (effect-scene.ts) with Cycles 3.4, and prints each render's processor time.

effect-in-cycles.ts writes the job. This text follows that of blender-job.py.
"""
import math
import time

import bpy
from bpy.types import Curves, Material, Mesh, Node, NodeTree, Object, Scene, Volume
from mathutils import Matrix, Vector

# Cycles divides a fixed radius by this.
RADIUS_DIVISOR = 4 * math.pi


def walk_color(look: dict) -> Vector:
    return Vector(look["baseColor"]) * Vector(look["subsurfaceColor"])


def walk_albedo(color: float) -> float:
    """Tessera's single-scattering albedo for a colour, with no anisotropy (van de Hulst)."""
    return 1 - (4.09712 + 4.20863 * color - math.sqrt(9.59217 + color * (41.6808 + 17.7126 * color))) ** 2


def cycles_walk_albedo(color: float) -> float:
    """Cycles' own, from subsurface_random_walk_remap."""
    blend = color**0.25
    dark = 1.8260523782 * math.atan(5.112467903288 * color) ** 1.09686102424
    light = 0.496310210422 * math.atan(4.23500903650088 * color) ** 2.40602999408
    return (1 - blend) * dark + blend * light


def same_medium(color: float) -> float:
    """The colour that gives Cycles the albedo that `color` gives Tessera."""
    low, high = 0.0, 1.0
    while high - low > 1e-7:
        middle = (low + high) / 2
        low, high = (middle, high) if cycles_walk_albedo(middle) < walk_albedo(color) else (low, middle)
    return low


def add_node(tree: NodeTree, kind: str, inputs: dict, **properties: str) -> Node:
    node = tree.nodes.new("ShaderNode" + kind)
    for name, value in properties.items():
        setattr(node, name, value)
    for name, value in inputs.items():
        node.inputs[name].default_value = value
    return node


def add_shader(tree: NodeTree, look: dict, is_volume: bool) -> Node:
    color = [*look["baseColor"], 1]
    if is_volume:
        inputs = {"Color": color, "Density": look["density"], "Anisotropy": look["scatterAnisotropy"]}
        return add_node(tree, "VolumePrincipled", {**inputs, "Absorption Color": [0, 0, 0, 1]})
    if look["hair"]:
        pigment = {"Melanin": look["melanin"], "Melanin Redness": look["melaninRedness"], "Tint": color}
        fibre = {"Roughness": look["roughness"], "Radial Roughness": look["radialRoughness"], "IOR": look["ior"]}
        inputs = {**pigment, **fibre, "Offset": look["cuticleTilt"]}
        return add_node(tree, "BsdfHairPrincipled", inputs, parametrization="MELANIN")
    if look["subsurface"]:
        walk = map(same_medium, walk_color(look))
        inputs = {"Color": [*walk, 1], "Radius": look["subsurfaceRadius"], "Scale": RADIUS_DIVISOR, "Anisotropy": 0}
        return add_node(tree, "SubsurfaceScattering", inputs, falloff="RANDOM_WALK_FIXED_RADIUS")
    return add_node(tree, "BsdfDiffuse", {"Color": color})


def add_medium(tree: NodeTree, look: dict) -> Node:
    """What Tessera's walk goes through, as a volume. Cycles absorbs density x (1 - colour)."""
    extinction = Vector([1 / radius for radius in look["subsurfaceRadius"]])
    scattering = extinction * Vector(map(walk_albedo, walk_color(look)))
    density = max(extinction)
    kept = Vector((1, 1, 1)) - (extinction - scattering) / density
    both = add_node(tree, "AddShader", {})
    for socket, kind, color in zip(both.inputs, ("VolumeScatter", "VolumeAbsorption"), (scattering / density, kept)):
        tree.links.new(add_node(tree, kind, {"Color": [*color, 1], "Density": density}).outputs[0], socket)
    return both


def make_material(look: dict, is_volume: bool, walk_as_volume: bool) -> Material:
    material = bpy.data.materials.new(look["name"])
    material.use_nodes = True
    material.cycles.volume_sampling = "DISTANCE"  # what Cycles advises for far lights
    tree = material.node_tree
    tree.nodes.clear()
    if look["subsurface"] and walk_as_volume:
        shaders = {"Surface": add_node(tree, "BsdfTranslucent", {"Color": [1] * 4}), "Volume": add_medium(tree, look)}
    else:
        shaders = {"Volume" if is_volume else "Surface": add_shader(tree, look, is_volume)}
    output = add_node(tree, "OutputMaterial", {})
    for name, shader in shaders.items():
        tree.links.new(shader.outputs[0], output.inputs[name])
    return material


def add_mesh(scene: Scene, shape: dict) -> Object:
    """Pose n is that of frame n."""
    poses = shape["poses"]
    mesh: Mesh = bpy.data.meshes.new("mesh")
    mesh.from_pydata(poses[0], [], shape["triangles"])
    mesh.polygons.foreach_set("use_smooth", [True] * len(mesh.polygons))
    thing = place(scene, mesh)
    if len(poses) > 1:
        thing.shape_key_add()
        for own, vertices in enumerate(poses):
            key = thing.shape_key_add(from_mix=False)
            key.data.foreach_set("co", [value for vertex in vertices for value in vertex])
            for frame in (own - 1, own, own + 1):
                key.value = frame == own
                key.keyframe_insert("value", frame=frame)
    return thing


def add_strands(scene: Scene, shape: dict) -> Object:
    """Python cannot add to hair curves in 3.4, so they are converted from the older kind."""
    lines = bpy.data.curves.new("strands", "CURVE")
    lines.dimensions = "3D"
    for strand in shape["strands"]:
        points = lines.splines.new("POLY").points
        points.add(len(strand) - 1)
        points.foreach_set("co", [value for point in strand for value in (*point[:3], 1)])
        points.foreach_set("radius", [point[3] for point in strand])
    thing = bpy.context.view_layer.objects.active = place(scene, lines)
    thing.select_set(True)
    bpy.ops.object.convert(target="CURVES")
    thing.select_set(False)
    if not isinstance(thing.data, Curves):
        raise RuntimeError("this Blender cannot make hair curves")
    return thing


def add_volume(scene: Scene, shape: dict) -> Object:
    volume: Volume = bpy.data.volumes.new("volume")
    volume.filepath = shape["file"]
    volume.render.precision, volume.render.clipping = "FULL", 0
    if not volume.grids.load():
        raise RuntimeError(volume.grids.error_message)
    # OpenVDB has each value at a whole index, and Cycles half a voxel further on.
    half_voxel = volume.grids[0].matrix_object.to_3x3() @ Vector((0.5, 0.5, 0.5))
    return place(scene, volume, Matrix.Translation(-half_voxel))


def animate(scene: Scene, thing: Object, keys: list) -> None:
    """Key n is that of frame n, and the shutter is open from the first to the last."""
    thing.rotation_mode = "QUATERNION"
    for frame, key in enumerate(keys):
        thing.location, thing.rotation_quaternion, _ = matrix_of(key).decompose()
        thing.keyframe_insert("location", frame=frame)
        thing.keyframe_insert("rotation_quaternion", frame=frame)
    spans = len(keys) - 1
    thing.cycles.motion_steps = round(math.log2(spans))
    scene.render.use_motion_blur, scene.render.motion_blur_shutter = True, spans
    scene.cycles.motion_blur_position, scene.frame_current = "CENTER", spans // 2


def add_thing(scene: Scene, source: dict, walk_as_volume: bool) -> None:
    kind = source["shape"]["kind"]
    thing = {"mesh": add_mesh, "strands": add_strands, "volume": add_volume}[kind](scene, source["shape"])
    thing.data.materials.clear()
    thing.data.materials.append(make_material(source["material"], kind == "volume", walk_as_volume))
    if "motion" in source:
        animate(scene, thing, source["motion"])


def add_things(scene: Scene, job: dict) -> None:
    scene.render.use_persistent_data = True
    scene.cycles_curves.shape = "THICK"
    for thing in job["things"]:
        add_thing(scene, thing, job["walkAsVolume"])


run_job(add_things, time.process_time)

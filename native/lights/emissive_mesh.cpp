#include "lights/emissive_mesh.h"

#include "kernel/shading/surface.h"

namespace tessera {
namespace {

/// The taps can miss a speck of light, so a triangle that looks black still gets this share of the texture's mean.
constexpr float kDarkShare = 0.01F;

/// About the mean of a triangle's texels, from three taps in a level that has a few texels for it.
Vec3 meanTexel(const Glow& glow, const MeshView& mesh, Corners corners) {
  const TextureFile& file = *glow.image;
  Texture texture{{file.texels<uint32_t>().data()}, nullptr, file.width(), file.height(), file.levelCount()};
  for (uint32_t level = 1; level < file.levelCount(); ++level)
    texture.levels[level] = &file.texels<uint32_t>()[file.texelsBefore(level)];
  TextureSlot slot = glow.slot;
  slot.texture = &texture;
  Vec3 mean = (lookUp(slot, {0.5F, 0.5F}, file.levelCount() - 1).xyz() + splat(1e-3F)) * kDarkShare;
  for (const Vec2 weights : {Vec2{1, 1}, Vec2{4, 1}, Vec2{1, 4}}) {
    const Footprint footprint = MeshPoint{&mesh, corners, weights.x / 6, weights.y / 6}.footprint(slot.uvSet, 0.25F);
    mean = mean + lookUp(slot, footprint.uv, levelFor(slot, footprint.area, 0.5F)).xyz() / 3.0F;
  }
  return mean;
}

}  // namespace

LightBounds EmissiveMesh::boundsOf(uint32_t triangle) const {
  const MeshView& mesh = file->view();
  const Glow& glow = slots[mesh.materialSlots[triangle]];
  const Corners corners = mesh.triangles[triangle];
  const auto edgeTo = [&](uint32_t corner) {
    return meshToWorld.vector(mesh.positions[corner] - mesh.positions[corners.a]);
  };
  const Polar plane = toPolar(cross(edgeTo(corners.b), edgeTo(corners.c)), {0, 1, 0});
  const Vec3 radiance = glow.image != nullptr ? glow.radiance * meanTexel(glow, mesh, corners) : glow.radiance;
  LightBounds bounds{.box = {},
                     .axis = mirrored ? -plane.direction : plane.direction,
                     .spread = glow.doubleSided ? kPi : 0.0F,
                     .reach = kPi / 2,
                     .power = (glow.doubleSided ? 0.35 : 0.5) * plane.length * luminance(radiance)};
  for (const uint32_t corner : {corners.a, corners.b, corners.c})
    bounds.box.grow(meshToWorld.point(mesh.positions[corner]));
  return bounds;
}

}  // namespace tessera

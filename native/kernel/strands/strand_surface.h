// The surface at a hit on a strand.
#pragma once

#include "kernel/motion/moving_surface.h"
#include "kernel/strands/segment.h"

namespace tessera {

/// A strand's cross-section at a hit, in world space.
struct Fibre {
  Vec3 centre;
  /// The segment's own, and one that turns smoothly from segment to segment. Both are units, from root to tip.
  Vec3 axis, tangent;
  /// Clear of the surface.
  float radius;

  /// Where a ray starts that has gone through the fibre or bounced off it, so that it does not meet it again.
  HOST_DEVICE Vec3 exitTowards(Vec3 direction) const {
    return scaleAdd(toPolar(direction - axis * dot(direction, axis), {}).direction, radius, centre);
  }
};

struct StrandHit {
  Surface surface;
  Fibre fibre;

  HOST_DEVICE_LARGE static StrandHit of(const SceneView& scene, const Hit& hit, float time) {
    const Instance& instance = scene.instances[hit.instance];
    const StrandsView& strands = instance.mesh->strands;
    const StrandSegment segment = StrandSegment::at(strands, hit.primitive);
    const Affine transform = transformAt(scene, hit.instance, time);
    const Vec3 centre = segment.centreAt(hit.u);
    const Vec3 outwards = StrandSegment::normalOf(hit);
    const float radius = segment.radiusAt(hit.u);
    const Vec3 turned = toPolar(transform.normal(outwards), {0, 1, 0}).direction;
    const Vec3 normal = instance.mirrored ? -turned : turned;

    const Polar axis = toPolar(transform.vector(segment.end - segment.start), Frame::around(normal).x);
    const Frame section = Frame::around(toPolar(segment.end - segment.start, {0, 0, 1}).direction);
    const float widest = radius * greater(length(transform.vector(section.x)), length(transform.vector(section.y)));
    const Vec3 magnitude = transform.magnitude(greater(absolute(segment.start), absolute(segment.end)));
    const float clearance = fmaf(widest, 0x1p-9F, 0x1p-21F * (1.0F + instance.crosstalk) * largest(magnitude));

    const MeshPoint point{instance.mesh, {hit.primitive, hit.primitive + 1, hit.primitive + 1}, hit.u, 0.0F};
    const Vec4* colors = ifUsed(Feature::kVertexColors, instance.mesh->colors);
    return {
        {.instance = &instance,
         .material = &onlyMaterialOf(scene, instance),
         .point = point,
         .position = transform.point(scaleAdd(outwards, radius, centre)),
         .edge1 = {},
         .edge2 = {},
         .normal = normal,
         .area = greater(2.0F * widest * axis.length, 1e-30F),
         .clearance = clearance,
         .own = {Surface::Own::kAll, normal, colors != nullptr ? point.interpolate(colors).xyz() : splat(1.0F)}},
        {transform.point(centre), axis.direction,
         toPolar(transform.vector(tangentAt(strands, segment, hit)), axis.direction).direction, widest + clearance}};
  }

 private:
  /// At a joint it lies halfway between the two segments' directions.
  HOST_DEVICE static Vec3 tangentAt(const StrandsView& strands, const StrandSegment& segment, const Hit& hit) {
    const Vec3 own = toPolar(segment.end - segment.start, {}).direction;
    const bool early = hit.u < 0.5F;
    const Vec4* points = strands.points + hit.primitive;
    if (early ? hit.primitive == 0 || StrandSegment::endsStrand(points[-1]) : StrandSegment::endsStrand(points[1]))
      return own;
    const Vec3 beside = early ? segment.start - points[-1].xyz() : points[2].xyz() - segment.end;
    return mix(own, toPolar(beside, own).direction, fabsf(hit.u - 0.5F));
  }
};

}  // namespace tessera

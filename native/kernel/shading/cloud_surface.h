// The surface at a hit on a point cloud.
#pragma once

#include "kernel/motion/moving_surface.h"
#include "kernel/points/nearby_walk.h"
#include "kernel/shading/point_colors.h"

namespace tessera {

HOST_DEVICE bool isCloud(const Instance& instance) { return isA<GeometryKind::kCloud>(instance.kind); }

class CloudHit {
 public:
  HOST_DEVICE CloudHit(const SceneView& scene, const Hit& hit, float time)
      : scene_(scene),
        instance_(scene.instances[hit.instance]),
        hit_(hit),
        time_(time),
        sizing_(PointSizing::of(cloud().points)),
        own_(sizing_.surfelOf(loadConstant(cloud().points + hit.primitive))) {
    const Vec3 offset = PointShape::offsetOf(hit);
    normal_ = normalize(own_.isSphere ? offset : own_.normal);
    place_ = scaleAdd(own_.isSphere ? normal_ : offset, own_.radius, own_.centre);
  }

  /// With the point's own normal and colour. A disc has no back, so its front is the side of `towards`.
  HOST_DEVICE Surface surface(Vec3 towards) const {
    const Affine transform = transformAt(scene_, hit_.instance, time_);
    Vec3 normal = inWorld(normal_);
    if (!own_.isSphere && dot(normal, towards) < 0.0F) normal = -normal;
    const float radius = fabsf(dot(transform.vector(normal_), normal)) * own_.radius;
    const float rounding = 0x1p-20F * (1.0F + instance_.crosstalk) * largest(transform.magnitude(absolute(place_)));
    const Vec3 position = transform.point(place_);
    return {.instance = &instance_,
            .material = &onlyMaterialOf(scene_, instance_),
            .point = {instance_.mesh, {}, hit_.u, hit_.v},
            .position = position,
            .edge1 = {},
            .edge2 = {},
            .normal = normal,
            .area = kPi * radius * radius,
            .clearance = fmaf(radius, own_.isSphere ? 0x1p-10F : kShellRadii, rounding),
            .own = {Surface::Own::kAll, normal, colorOfPoint(scene_.cloudLook, cloud(), hit_.primitive, position.y)}};
  }

  /// Blends those with the discs' around, unless a cone of this width covers several of them anyway.
  HOST_DEVICE void blend(Surface& surface, float coneWidth) const {
    if (own_.isSphere || kPi * squared(coneWidth) > kWidestBlendedCone * surface.area) return;
    const TopLevel<WideNode> tree = treeAlone(cloud().nodes);
    NearbyWalk walk(tree);
    Vec3 normals{};
    Vec3 colors{};
    float weights = 0;
    walk.start();
    for (uint32_t step = 0; step < kMostBlendSteps && walk.walking(); ++step) {
      walk.step(place_, squared(kSearchRadii * own_.radius), [&](uint32_t index) INLINED {
        const Surfel other = sizing_.surfelOf(loadConstant(cloud().points + index));
        const float nearness = 1.0F - squaredDistance(place_, other.centre) / squared(kSupportRadii * other.radius);
        if (!(nearness > 0.0F) || other.isSphere) return;
        const Vec3 normal = normalize(other.normal);
        const float cosine = dot(normal, normal_);
        // Across a crease, a disc counts for nothing.
        const float weight = squared(nearness) * nearness * saturate(4.0F * fabsf(cosine) - 1.0F);
        normals = scaleAdd(normal, copysignf(weight, cosine), normals);
        colors = scaleAdd(colorOfPoint(scene_.cloudLook, cloud(), index, surface.position.y), weight, colors);
        weights += weight;
      });
    }
    if (!(weights > 1e-6F)) return;
    const Vec3 smooth = inWorld(normals);
    surface.own.smoothNormal = dot(smooth, surface.normal) < 0.0F ? -smooth : smooth;
    surface.own.tint = colors / weights;
  }

 private:
  /// Discs overlap and poke through each other, so rays leave from this far off.
  static constexpr float kShellRadii = 0.5F;
  /// A disc counts up to this far from its centre, and a search this far from the hit finds its box.
  static constexpr float kSupportRadii = 1.4F, kSearchRadii = 0.6F;
  /// In squared radii.
  static constexpr float kWidestBlendedCone = 1;
  /// A shading kernel cannot park, and heaps of duplicates have no end.
  static constexpr uint32_t kMostBlendSteps = 64;

  HOST_DEVICE const CloudView& cloud() const { return instance_.mesh->cloud; }

  HOST_DEVICE Vec3 inWorld(Vec3 normal) const {
    const Vec3 turned = toPolar(transformAt(scene_, hit_.instance, time_).normal(normal), {0, 1, 0}).direction;
    return instance_.mirrored ? -turned : turned;
  }

  const SceneView& scene_;
  const Instance& instance_;
  Hit hit_;
  float time_;
  PointSizing sizing_;
  Surfel own_;
  /// These two are in the cloud's space.
  Vec3 normal_, place_;
};

}  // namespace tessera

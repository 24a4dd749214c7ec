#include "bench/bench_rays.h"

namespace tessera {
namespace {

/// Calls `make(origin, normal, u)` at each hit, with the normal on the ray's side and the origin clear of the surface.
template <typename Make>
HostVector<Ray> raysFromHits(BenchScene scene, std::span<const Ray> rays, std::span<const Hit> hits, Make make) {
  HostVector<Ray> made;
  made.reserve(rays.size());
  for (uint32_t index = 0; index < rays.size(); ++index) {
    const Hit& hit = hits[index];
    if (hit.instance == kNone) continue;
    const auto [a, b, c] = scene.cornersOf(hit);
    const Vec3 edge1 = b - a;
    const Vec3 edge2 = c - a;
    const Vec3 front = toPolar(cross(edge1, edge2), {0, 1, 0}).direction;
    const Vec3 normal = dot(front, rays[index].direction) > 0 ? -front : front;
    const float clearance = 4e-6F * (length(a) + length(edge1) + length(edge2));
    const uint32_t key = hash(index, hit.primitive);
    made.push_back(make(a + edge1 * hit.u + edge2 * hit.v + normal * clearance, normal,
                        Vec2{toUnitFloat(hash(key, 0)), toUnitFloat(hash(key, 1))}));
  }
  return made;
}

}  // namespace

HostVector<Ray> primaryRays(const View& view, uint32_t samples) {
  const GenerateKernel generator{nullptr, {}, checkedCameraOf(view), {}, 0, PixelFilter::kBox};
  const uint32_t pixels = generator.camera.order.pixelCount();
  HostVector<Ray> rays(size_t{pixels} * samples);
  for (uint32_t item = 0; item < rays.size(); ++item)
    rays[item] =
        generator.pathOf(generator.camera, generator.camera.order.positionOf(item % pixels), item / pixels).ray;
  return rays;
}

HostVector<Ray> diffuseRays(BenchScene scene, std::span<const Ray> rays, std::span<const Hit> hits) {
  return raysFromHits(scene, rays, hits, [](Vec3 origin, Vec3 normal, Vec2 u) {
    return Ray{origin, kLargestFloat, Frame::around(normal).toWorld(LambertLobe::sample(u)), 0};
  });
}

HostVector<Ray> shadowRays(BenchScene scene, std::span<const Ray> rays, std::span<const Hit> hits, Vec3 lightCentre,
                           float lightSide) {
  return raysFromHits(scene, rays, hits, [=](Vec3 origin, Vec3 /*normal*/, Vec2 u) {
    return Ray{origin, 1.0F, lightCentre + Vec3{u.x - 0.5F, 0.0F, u.y - 0.5F} * lightSide - origin, 0};
  });
}

}  // namespace tessera

#include "tests/traversal_check.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <utility>

#include "tests/brute_force.h"
#include "tests/run_brute_force.h"

namespace tessera {
namespace {

void expectSame(const HostVector<Hit>& found, const HostVector<uint32_t>& arrivals, const HostVector<Hit>& wanted) {
  for (size_t ray = 0; ray < wanted.size(); ++ray) {
    const bool same = found[ray].instance == wanted[ray].instance && found[ray].primitive == wanted[ray].primitive &&
                      found[ray].u == wanted[ray].u && found[ray].v == wanted[ray].v;
    if (same && arrivals[ray] == (wanted[ray].instance == kNone ? 1 : 0)) continue;
    FAIL("ray ", ray, " hit (", found[ray].instance, ", ", found[ray].primitive, ") and arrived ", arrivals[ray],
         " times; brute force hit (", wanted[ray].instance, ", ", wanted[ray].primitive, ")");
  }
}

}  // namespace

uint32_t TraversalCheck::add(const MeshData& mesh, const std::vector<Affine>& transforms) {
  const std::string id = scene_.addMesh(mesh, build_);
  const std::string material = scene_.addMaterial({});
  meshes_.push_back(mesh);
  for (const Affine& transform : transforms) {
    scene_.addInstance(id, {material}, transform);
    instances_.emplace_back(&meshes_.back(), transform);
  }
  return scene_.changes.meshes.at(id)->tree.levels;
}

std::vector<Ray> TraversalCheck::awkwardRays(Random& random, uint32_t count) const {
  std::vector<Ray> rays;
  while (rays.size() < count) {
    const auto& [mesh, transform] = instances_[random.below(instances_.size())];
    const Corners corners = mesh->triangles[random.below(mesh->triangles.size())];
    const Vec3 a = transform.point(mesh->positions[corners.a]);
    const Vec3 b = transform.point(mesh->positions[corners.b]);
    const Vec3 c = transform.point(mesh->positions[corners.c]);
    const Vec3 onEdge = mix(b, c, random.unit());
    const Vec3 target =
        std::array{a, onEdge, mix(a, onEdge, random.unit()), mix(a, onEdge, random.between(0, 2))}[random.below(4)];

    Vec3 direction = random.direction();
    const auto zero = [&] { return random.below(2) == 0 ? 0.0F : -0.0F; };
    const float sign = copysignf(1, direction.x);
    direction = std::array{direction,
                           direction,
                           direction,
                           Vec3{sign, zero(), zero()},
                           Vec3{zero(), sign, zero()},
                           Vec3{zero(), zero(), sign},
                           Vec3{direction.x, zero(), direction.z}}[random.below(7)];
    const float distance =
        lesser(largest(absolute(b - a) + absolute(c - a)) * exp2f(random.between(-6, 12)), kLargestCoordinate);
    const float tMax =
        std::array{kLargestFloat, kLargestFloat, distance, distance * random.between(0, 2)}[random.below(4)];
    rays.push_back({target - direction * distance, tMax, direction, 0});
  }
  return rays;
}

std::vector<Ray> TraversalCheck::awkwardBundles(Random& random, uint32_t bundles) const {
  std::vector<Ray> rays;
  for (const Ray& middle : awkwardRays(random, bundles)) {
    const auto spread = [&] { return random.below(3) == 0 ? 0.0F : exp2f(random.between(-26, -4)); };
    const float originSpread = spread() * largest(absolute(middle.origin));
    const float directionSpread = spread();
    rays.push_back(middle);
    while (rays.size() % kGpuWarpLanes != 0) {
      const float tMax = random.below(8) == 0 ? middle.tMax * random.unit() : middle.tMax;
      rays.push_back(
          {middle.origin + random.inCube(originSpread), tMax, middle.direction + random.inCube(directionSpread), 0});
    }
  }
  return rays;
}

HostVector<Hit> TraversalCheck::bruteForce(Device& device, RayBatch& batch) const {
  std::vector<Triangle> triangles;
  std::vector<BruteInstance> instances;
  for (const auto& instance : instances_) {
    const MeshData& mesh = *instance.first;
    const std::optional<Placement> placement = place(instance.second);
    instances.push_back({placement ? placement->worldToTree : kIdentity, nullptr,
                         placement ? static_cast<uint32_t>(mesh.triangles.size()) : 0});
    if (!placement) continue;
    const auto corner = [&](uint32_t vertex) {
      return placement->baked.value_or(kIdentity).point(mesh.positions[vertex]);
    };
    for (const Corners& corners : mesh.triangles) {
      triangles.push_back(Triangle::of(corner(corners.a), corner(corners.b), corner(corners.c), 0, 0));
    }
  }
  const DeviceBuffer<Triangle> deviceTriangles(device, MemoryUse::kGeometry, triangles);
  const Triangle* next = deviceTriangles.data();
  for (BruteInstance& instance : instances) instance.triangles = std::exchange(next, next + instance.triangleCount);
  const DeviceBuffer<BruteInstance> deviceInstances(device, MemoryUse::kGeometry, instances);
  runBruteForce(device, BruteForce{deviceInstances.data(), static_cast<uint32_t>(instances.size()), batch.rays(),
                                   batch.size(), batch.hits()});
  return batch.closestHits();
}

TraversalCheck::Outcome TraversalCheck::run(const std::vector<Ray>& rays) const {
  const std::unique_ptr<Device> device = openTestedDevice();
  Scene scene(*device);
  scene.update(scene_.changes);
  RayBatch batch(*device, rays, static_cast<uint32_t>(rays.size() / 2));
  HostVector<Hit> wanted = bruteForce(*device, batch);

  const TopLevel<WideNode>& top = scene.layout().view().top;
  for (const LaunchLimits limits : {LaunchLimits{}, LaunchLimits{.allowedMs = 0, .stepsPerClockCheck = 7}}) {
    CAPTURE(limits.allowedMs);
    activeVectors() = limits.allowedMs > 0 ? Vectors::kAvx2 : widestVectors();
    const auto expectSameIn = [&](const TopLevel<WideNode>& variant) {
      batch.clearResults();
      batch.traceClosest(variant, limits);
      batch.traceShadow(variant, limits);
      expectSame(batch.closestHits(), batch.arrivals(), wanted);
    };
    scene.setCompact(false);
    expectSameIn(top);
    // A lone instance must come out the same through the top level.
    if (top.onlyLink.meshTree != nullptr) expectSameIn({top.nodes, {}});
    scene.setCompact(true);
    expectSameIn(top);
  }
  CHECK(batch.parkedRays() > 0);
  return {std::move(wanted), scene.layout().topLevels()};
}

size_t countHits(std::span<const Hit> hits) {
  return std::count_if(hits.begin(), hits.end(), [](const Hit& hit) { return hit.instance != kNone; });
}

}  // namespace tessera

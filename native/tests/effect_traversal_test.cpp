// Strands, motion, walks and volumes against brute force.
#include <doctest/doctest.h>

#include "bench/ray_batch.h"
#include "bvh/box_tree.h"
#include "kernel/build/node_encoder.h"
#include "tests/effect_brute_force.h"
#include "tests/run_brute_force.h"
#include "tests/test_effects.h"

namespace tessera {
namespace {

/// Compares the effect kernels with brute force, in one launch and parked every few steps.
class EffectCheck {
 public:
  explicit EffectCheck(const TestScene& contents) : scene_(*device_) {
    device_->loadEffectKernels();
    scene_.update(contents.changes);
    const SceneContents& laid = scene_.layout().contents();
    for (size_t index = 0; index < laid.instances.size(); ++index)
      shapeCounts_.push_back(laid.meshes.at(laid.instances[index].second.mesh)->shapeCount());
    effects_.resize(shapeCounts_.size());
    device_->copy(effects_.data(), view().effects.instances, std::span(effects_).size_bytes());
  }

  /// With `confined`, each ray is a walk's step in one of the instances. Returns the share of the rays that hit.
  double run(std::vector<Ray> rays, bool confined = false) {
    const PixelOrder order{1U << 16, 1U << 16};
    std::vector<EffectBruteForce::Question> closest;
    std::vector<EffectBruteForce::Question> shadow;
    std::vector<PathWeight> weights;
    std::vector<PathHistory> histories;
    for (Ray& ray : rays) {
      ray.pixel = hash(closest.size());
      const uint32_t only = confined ? ray.pixel % shapeCounts_.size() : kNone;
      closest.push_back({ray, timeOfPath({0, order.positionAt(ray.pixel), 0, 0}), only, true});
      shadow.push_back({ray, timeOfShadow(ray), kNone, false});
      // With no throughput, a walk ends after this step.
      Path path{ray, {}, {}};
      const MaterialEffects material;
      if (confined)
        RandomWalk::begin(path,
                          {.instances = nullptr, .keys = nullptr, .materials = &material, .top = {}, .timed = false}, 0,
                          0, effects_[only].linkNode, {});
      weights.push_back(path.weight);
      histories.push_back(path.history);
    }
    RayBatch batch(*device_, rays);
    const DeviceBuffer<PathWeight> deviceWeights(*device_, MemoryUse::kPaths, weights);
    const DeviceBuffer<PathHistory> deviceHistories(*device_, MemoryUse::kPaths, histories);
    const HostVector<Hit> wanted = bruteForce(batch, closest);
    const HostVector<Hit> blockers = bruteForce(batch, shadow);
    for (const LaunchLimits limits : {LaunchLimits{}, LaunchLimits{.allowedMs = 0, .stepsPerClockCheck = 5}}) {
      batch.clearResults();
      batch.traceClosest(view(), {{batch.rays(), deviceWeights.data(), deviceHistories.data()}, order, 0}, limits);
      batch.traceShadow(view(), limits);
      const HostVector<Hit> found = batch.closestHits();
      const HostVector<uint32_t> arrivals = batch.arrivals();
      for (size_t ray = 0; ray < rays.size(); ++ray) {
        using Words = std::array<uint32_t, 4>;
        if (bitCast<Words>(found[ray]) == bitCast<Words>(wanted[ray]) &&
            arrivals[ray] == (blockers[ray].instance == kNone ? 1 : 0))
          continue;
        FAIL("ray ", ray, " hit (", found[ray].instance, ", ", found[ray].primitive, ") and arrived ", arrivals[ray],
             " times; brute force hit (", wanted[ray].instance, ", ", wanted[ray].primitive, ") and was blocked by ",
             blockers[ray].instance);
      }
    }
    CHECK(batch.parkedRays() > 0);
    return static_cast<double>(
               std::count_if(wanted.begin(), wanted.end(), [](const Hit& hit) { return hit.instance != kNone; })) /
           static_cast<double>(rays.size());
  }

 private:
  const SceneView& view() const { return scene_.layout().view(); }

  HostVector<Hit> bruteForce(const RayBatch& batch, const std::vector<EffectBruteForce::Question>& questions) {
    const DeviceBuffer<uint32_t> counts(*device_, MemoryUse::kGeometry, shapeCounts_);
    const DeviceBuffer<EffectBruteForce::Question> asked(*device_, MemoryUse::kPaths, questions);
    runBruteForce(*device_, EffectBruteForce{view(), counts.data(), static_cast<uint32_t>(counts.size()), asked.data(),
                                             batch.size(), batch.hits()});
    return batch.closestHits();
  }

  std::unique_ptr<Device> device_ = openTestedDevice();
  Scene scene_;
  std::vector<uint32_t> shapeCounts_;
  std::vector<InstanceEffects> effects_;
};

/// Through what `target` gives: from near and far, along axes too, and some with a short reach.
std::vector<Ray> raysThrough(Random& random, uint32_t count, const std::function<Vec3()>& target) {
  std::vector<Ray> rays;
  while (rays.size() < count) {
    const Vec3 any = random.direction();
    const Vec3 direction = std::array{any, any, any * 3, Vec3{0, 0, -1}, Vec3{any.x, 0, any.z}}[random.below(5)];
    const float distance = exp2f(random.between(-6, 8));
    rays.push_back({target() - direction * distance,
                    random.below(4) == 0 ? distance * random.between(0.5F, 1.5F) : kLargestFloat, direction, 0});
  }
  return rays;
}

std::vector<Ray> raysThroughCube(Random& random, uint32_t count, float reach) {
  return raysThrough(random, count, [&] { return random.inCube(reach); });
}

/// How far outside it a point lies, in doubles. The distance to a ball of the sweep is convex along it.
double distanceTo(const StrandSegment& segment, Vec3 origin, Vec3 direction, double t) {
  const auto toBall = [&](double along) {
    const auto between = [along](double from, double to) { return std::lerp(from, to, along); };
    double square = 0;
    for (uint32_t axis = 0; axis < 3; ++axis)
      square += std::pow(origin[axis] + t * direction[axis] - between(segment.start[axis], segment.end[axis]), 2);
    return std::sqrt(square) - between(segment.startRadius, segment.endRadius);
  };
  double low = 0;
  double high = 1;
  while (high - low > 1e-9) {
    const double third = (high - low) / 3;
    toBall(low + third) < toBall(high - third) ? high -= third : low += third;
  }
  return toBall(low);
}

TEST_CASE("a ray meets a segment where it first enters the swept balls, however thin or tapered") {
  Random random(91);
  uint32_t hits = 0;
  for (int trial = 0; trial < 3000; ++trial) {
    const float radius = exp2f(random.between(-12, -1));
    const Vec3 start = random.inCube(0.5F);
    const StrandSegment segment{start, start + random.direction() * exp2f(random.between(-6, 0)), radius,
                                trial % 4 == 0 ? 0 : radius * random.between(0.5F, 2)};
    const Vec3 direction = trial % 8 == 1 ? normalize(segment.end - start) : random.direction();
    const Vec3 origin = segment.centreAt(random.between(-0.1F, 1.1F)) + random.inCube(1.5F * radius) - direction * 3;
    const ShapeHit hit = segment.meet(origin, direction, 0);
    const double within = 2e-3 * radius + 1e-6;
    CAPTURE(trial);
    if (hit.t > 0) {
      ++hits;
      REQUIRE(std::abs(distanceTo(segment, origin, direction, hit.t)) < within);
      const Vec3 normal = StrandSegment::normalOf({hit.u, hit.v, 0, 0});
      REQUIRE(length(segment.centreAt(hit.u) + normal * segment.radiusAt(hit.u) - (origin + direction * hit.t)) <
              2 * within);
    }
    // It is convex, so the nearest that the ray comes before that is found by thirds too.
    double low = 0;
    double high = hit.t > 0 ? hit.t : 8;
    for (int step = 0; step < 40; ++step) {
      const double third = (high - low) / 3;
      distanceTo(segment, origin, direction, low + third) < distanceTo(segment, origin, direction, high - third)
          ? high -= third
          : low += third;
    }
    REQUIRE(distanceTo(segment, origin, direction, low) > -within);
  }
  CHECK(hits > 1000);
}

TEST_CASE("traversal of strands equals brute force") {
  Random random(92);
  for (const float radius : {3e-5F, 0.03F}) {
    const Strands strands = tangle(random, 120, radius);
    TestScene scene;
    const std::string id = scene.addGeometry(strandsOf(strands, 20000));
    const std::string material = scene.addMaterial({});
    scene.addInstance(id, {material});
    scene.addInstance(id, {material}, {{0, 2, 0, 1}, {1, 0, 0.5F, 0}, {0, 0, 0.5F, 0}});
    scene.add(sphere(4), {}, scaled(splat(0.2F)));
    const std::vector<Ray> rays = raysThrough(random, 2000, [&] {
      const std::vector<Vec4>& strand = strands[random.below(strands.size())];
      return mix(strand[0].xyz(), strand[1].xyz(), std::round(random.unit() * 16) / 16) +
             random.direction() * strand[0].w;
    });
    CHECK(EffectCheck(scene).run(rays) > 0.4);
  }
}

TEST_CASE("traversal of moving and deforming things equals brute force, whatever their numbers of keys") {
  Random random(93);
  TestScene scene;
  const std::string material = scene.addMaterial({});
  std::vector<MeshData> poses;
  for (const float twist : {-2.0F, 0.0F, 3.0F, 1.0F})
    poses.push_back(moved(sphere(7), [=](Vec3 p) { return turnedBy(twist * p.y, {twist / 4, 0, 0}).point(p * 0.5F); }));
  const std::array shapes{scene.addGeometry(deformingMeshOf(poses)), scene.addMesh(sphere(3)),
                          scene.addGeometry(strandsOf(tangle(random, 8, 0.05F)))};
  for (uint32_t copy = 0; copy < 24; ++copy) {
    const Vec3 place = random.inCube(3);
    const Vec3 speed = random.inCube(4);
    const std::string instance = scene.addInstance(shapes[copy % 3], {material}, scaled(splat(1), place));
    if (copy % 4 != 0)
      setMotion(scene, instance, 2 + random.below(6),
                [&](float time) { return turnedBy(2 * time, place + speed * (time * time - 0.5F)); });
  }
  // It turns inside out on the way.
  scene.changes.instances.begin()->second.motion = {scaled({1, 1, 1}), scaled({-1, 1, 1})};
  EffectCheck check(scene);
  CHECK(check.run(raysThroughCube(random, 3000, 2.5F)) > 0.3);
  SUBCASE("and so does a ray that sees one instance alone") {
    CHECK(check.run(raysThroughCube(random, 3000, 2), true) > 0.01);
  }
}

TEST_CASE("tracking through a volume's tree equals tracking through each of its cells") {
  Random random(94);
  const TestVolume volume{5, [](Vec3 p) { return 40 * greater(sinf(9 * p.x) * sinf(7 * p.y + 5 * p.z) - 0.4F, 0.0F); },
                          [](Vec3 p) { return saturate(1 - 2 * p.y); }};
  TestScene scene;
  MaterialRecord fire;
  fire.effects.glow = 1;
  const std::string id = scene.addGeometry(volume.maker());
  scene.addInstance(id, {scene.addMaterial(fire)}, volume.transform());
  const std::string drifting = scene.addInstance(id, {scene.addMaterial({})});
  setMotion(scene, drifting, 2, [](float time) { return scaled({0.03F, 0.05F, -0.02F}, {time, -1, 0}); });
  scene.add(sphere(4), {}, scaled(splat(0.3F)));
  CHECK(EffectCheck(scene).run(raysThroughCube(random, 3000, 1.2F)) > 0.3);
}

/// The mean of nodes and shapes that a camera ray visits.
float costOf(const TestScene& scene) {
  View view = frontView(32);
  view.integrator.output = Output::kTraversalCost;
  return render(scene, view, 2).mean().x;
}

TEST_CASE("long diagonal strands cost a fraction of what one box each would") {
  Random random(95);
  Strands strands(2000);
  for (std::vector<Vec4>& strand : strands) {
    const Vec3 middle = random.inCube(0.5F);
    strand = {withAlpha(middle - splat(0.5F), 2e-4F), withAlpha(middle + splat(0.5F), 2e-4F)};
  }
  const auto costWith = [&](uint32_t mostPieces) {
    TestScene scene;
    scene.addInstance(scene.addGeometry(strandsOf(strands, mostPieces)), {scene.addMaterial({})});
    return costOf(scene);
  };
  CHECK(costWith(0) < 0.15F * costWith(1));
}

TEST_CASE("fast motion does not ruin the tree, of a mesh or of instances") {
  const auto costsAt = [](float speed) {
    Random random(96);
    TestScene deforming;
    const auto pose = [](float shift) {
      return moved(sphere(40), [=](Vec3 p) { return p * 0.5F + Vec3{shift, shift / 2, 0}; });
    };
    deforming.addInstance(deforming.addGeometry(deformingMeshOf({pose(-speed), pose(0), pose(speed)})),
                          {deforming.addMaterial({})});
    TestScene swarm;
    const std::string ball = swarm.addMesh(sphere(2));
    const std::string material = swarm.addMaterial({});
    for (int copy = 0; copy < 1000; ++copy) {
      const Vec3 place = random.inCube(0.5F);
      setMotion(swarm, swarm.addInstance(ball, {material}), 2, [&](float time) {
        return scaled(splat(0.01F), place + Vec3{1, 0.5F, 0} * (speed * (2 * time - 1)));
      });
    }
    return Vec2{costOf(deforming), costOf(swarm)};
  };
  const Vec2 still = costsAt(0);
  const Vec2 fast = costsAt(0.5F);
  CHECK(fast.x < 1.1F * still.x);
  CHECK(fast.y < 1.1F * still.y);
}

TEST_CASE("a quick tree of boxes holds each box once, within the planes of all the nodes above it") {
  Random random(97);
  std::vector<Box> boxes(30000);
  for (Box& box : boxes) box.grow(random.inCube(1) * random.unit());
  ThreadPool pool(2);
  BuildJob job(pool);
  const WideTree tree = buildTreeOfBoxes(
      boxes.size(), [&](uint32_t id) { return boxes[id]; }, job, 0);
  std::vector<uint32_t> found(boxes.size());
  const std::function<void(uint32_t, Box)> visit = [&](uint32_t node, Box above) {
    const WideBoxes& links = tree.nodes[node].boxes;
    for (uint32_t bits = links.occupied, rank = 0; bits != 0; bits &= bits - 1, ++rank) {
      const uint32_t bit = countTrailingZeros(bits);
      const Box slot =
          NodeEncoder::boxOf(links, bit < kNodeSlots ? bit : (bit - kNodeSlots) / kLeafCapacity).within(above);
      if (bit < kNodeSlots) {
        visit((links.children >> 8) + rank, slot);
      } else {
        const uint32_t id = tree.shapes[(links.firstShape + rank * Triangle::kQuads) / Triangle::kQuads];
        found[id] += length(boxes[id].within(slot).low - boxes[id].low) == 0 ? 1 : 100;
      }
    }
  };
  visit(0, {splat(-2), splat(2)});
  CHECK(std::count(found.begin(), found.end(), 1) == boxes.size());
}

}  // namespace
}  // namespace tessera

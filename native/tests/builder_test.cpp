#include <doctest/doctest.h>

#include <algorithm>

#include "bvh/wide_tree.h"
#include "kernel/traversal/cpu_vectors.h"
#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

HostVector<Primitive> scatteredBoxes(uint32_t count) {
  Random random(count);
  HostVector<Primitive> primitives(count);
  for (uint32_t id = 0; id < count; ++id) {
    const Vec3 at = random.inCube(exp2f(random.between(-20, 20)));
    primitives[id] = {Box{at, at}.padded(length(at) * 0.01F), id};
  }
  return primitives;
}

WideTree buildOn(uint32_t threads, uint32_t count) {
  ThreadPool pool(threads);
  BuildJob job(pool);
  WideTree tree = buildTreeOfShapes(scatteredBoxes(count), 1, job);
  CHECK(job.primitivesDone == count);
  return tree;
}

TEST_CASE("a tree holds each primitive once, and is the same on any number of threads") {
  constexpr uint32_t kCount = 70000;
  WideTree alone = buildOn(1, kCount);
  const WideTree shared = buildOn(5, kCount);
  REQUIRE(alone.nodes.size() == shared.nodes.size());
  CHECK(memcmp(alone.nodes.data(), shared.nodes.data(), std::span(alone.nodes).size_bytes()) == 0);
  CHECK((alone.shapes == shared.shapes));
  CHECK(alone.levels <= kMaxTreeLevels);
  std::sort(alone.shapes.begin(), alone.shapes.end());
  CHECK(std::adjacent_find(alone.shapes.begin(), alone.shapes.end()) == alone.shapes.end());
  CHECK(alone.shapes.back() == kCount - 1);
}

TEST_CASE("a binary tree keeps to its height by rebalancing") {
  ThreadPool pool;
  BuildJob job(pool);
  const auto heightWithin = [&](uint32_t limit) {
    const BinaryTree tree = buildBinaryTree(scatteredBoxes(1024), limit, job);
    return tree.height(tree.root);
  };
  CHECK(heightWithin(60) > 14);
  CHECK(heightWithin(14) == 14);
  CHECK(heightWithin(10) == 10);
}

TEST_CASE("a cancelled build stops") {
  ThreadPool pool;
  BuildJob job(pool);
  job.cancelled = true;
  CHECK_THROWS_AS(buildTreeOfShapes(scatteredBoxes(20000), 1, job), BuildCancelled);
  CHECK(job.primitivesDone == 0);
}

TEST_CASE("the box test gives the same slots one at a time as all at once") {
  Random random(11);
  const WideTree tree = buildOn(1, 2000);
  uint32_t met = 0;
  for (const WideNode& node : tree.nodes) {
    const Vec3 step{node.boxes.stepX, bitCast<float>(node.boxes.stepYZ), bitCast<float>(node.boxes.stepYZ << 16)};
    const Vec3 centre = node.boxes.gridOrigin + step * (kPlaneBias + 128);
    for (int ray = 0; ray < 20; ++ray) {
      const auto probe = WideNode::Probe::of(centre + step * random.inCube(128), random.direction());
      REQUIRE(hitSlots(node.boxes, probe, 1e30F) == hitSlotsInTurn(node.boxes, probe, 1e30F));
      const float near = largest(step) * random.between(0, 256);
      if (widestVectors() == Vectors::kAvx512)
        REQUIRE(hitSlotsByAvx512(node.boxes, probe, near) == hitSlotsInTurn(node.boxes, probe, near));
      met += hitSlots(node.boxes, probe, 1e30F) != 0 ? 1 : 0;
    }
  }
  CHECK(met > 100);
}

}  // namespace
}  // namespace tessera

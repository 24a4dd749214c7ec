#include <doctest/doctest.h>

#include "tests/random.h"
#include "tests/test_scene.h"

namespace tessera {
namespace {

/// A field of balls under a lamp. Each edit must give the image of a scene that was made that way from the start.
struct EditedField {
  Random random{31};
  TestScene scene;
  View view = frontView(24);
  std::string paint = scene.addMaterial(lambert({0.8F, 0.4F, 0.2F}));
  std::vector<std::string> balls;
  std::string glowing;
  std::unique_ptr<TestTracer> tracer;

  void fill(uint32_t count, bool withLamp = true) {
    const std::string mesh = scene.addMesh(sphere(3));
    while (balls.size() < count)
      balls.push_back(scene.addInstance(mesh, {paint}, scaled(splat(0.1F), random.inCube(1))));
    // It faces the balls.
    if (withLamp) glowing = scene.add(square(0.3F, -1.5F), lamp(splat(5)));
    scene.setSky(splat(0.3F));
    tracer = std::make_unique<TestTracer>(scene, view);
    finish(*tracer, view, 1);
  }

  SceneChanges moved(const std::string& id, const Affine& transform) {
    SceneChanges changes;
    (changes.instances[id] = scene.changes.instances.at(id)).meshToWorld = transform;
    return changes;
  }

  SceneChanges nudged(const std::string& id) {
    const Vec3 at = scene.changes.instances.at(id).meshToWorld.translation() + random.inCube(0.05F);
    return moved(id, scaled({-0.12F, 0.1F, 0.08F}, at));
  }

  SceneChanges repainted(const MaterialRecord& material) const {
    SceneChanges changes;
    changes.materials[paint] = material;
    return changes;
  }

  /// Returns whether it was made in place.
  bool apply(const SceneChanges& changes) {
    const SceneLayout* before = &tracer->scene();
    tracer->update(changes);
    for (const auto& [id, record] : changes.instances) scene.changes.instances[id] = record;
    for (const auto& [id, record] : changes.materials) scene.changes.materials[id] = record;
    for (const std::string& id : changes.removedInstances) scene.changes.instances.erase(id);
    checkImage();
    return &tracer->scene() == before;
  }

  void checkImage() const { CHECK((finish(*tracer, view, 2).rgba == render(scene, view, 2).rgba)); }
};

TEST_CASE_FIXTURE(EditedField, "small moves and plain material edits are made in place") {
  SUBCASE("one instance") { fill(1, false); }
  SUBCASE("a few") { fill(5); }
  SUBCASE("so many that only what changed is copied") { fill(6000); }
  CHECK(apply(nudged(balls.back())));
  CHECK(apply(moved(balls[0], scaled(splat(0.3F), {0, 0, 1}))));
  CHECK(apply(repainted(lambert({0.1F, 0.9F, 0.3F}))));
  SceneChanges all;
  for (const std::string& id : balls) all.instances.merge(nudged(id).instances);
  CHECK(apply(all));
}

TEST_CASE_FIXTURE(EditedField, "a lamp is moved and dimmed in place") {
  fill(200);
  CHECK(apply(moved(glowing, scaled({-1, 1.1F, 0.9F}, {0.1F, 0, 0}))));
  SceneChanges dimmed;
  dimmed.materials[scene.changes.instances.at(glowing).materials[0]] = lamp({1, 0.5F, 0.2F});
  CHECK(apply(dimmed));
}

TEST_CASE_FIXTURE(EditedField, "edits that need other lights, trees or kernels lay the scene out anew") {
  fill(200);
  CHECK_FALSE(apply(moved(balls[0], scaled({0.3F, 0.3F, 0}, {0, 0, 1}))));
  CHECK_FALSE(apply(moved(balls[0], scaled(splat(0)))));
  CHECK_FALSE(apply(moved(balls[0], scaled(splat(0.2F), {0, 0, 1}))));
  CHECK_FALSE(apply(repainted(lamp(splat(1)))));
  CHECK_FALSE(apply(repainted(lambert(splat(0.5F)))));
  SceneChanges swap;
  swap.instances["0 first"] = swap.instances["last"] = scene.changes.instances.at(balls[7]);
  swap.removedInstances = {balls[7], "last", "never there"};
  CHECK_FALSE(apply(swap));
  CHECK(apply(nudged(balls[8])));
}

TEST_CASE_FIXTURE(EditedField, "a top level that a move would spoil is built anew, and then takes moves again") {
  fill(600);
  CHECK_FALSE(apply(moved(balls[3], scaled(splat(0.1F), splat(30)))));
  CHECK(apply(moved(balls[3], scaled(splat(0.1F), splat(31)))));
}

TEST_CASE_FIXTURE(EditedField, "an edit that is refused changes nothing") {
  fill(40);
  SceneChanges changes = repainted(lambert(splat(0.1F)));
  changes.instances.merge(nudged(balls[0]).instances);
  changes.instances.merge(moved(balls[1], scaled(splat(1), splat(1e20F))).instances);
  CHECK_THROWS(tracer->update(changes));
  tracer->update({});
  checkImage();
}

}  // namespace
}  // namespace tessera

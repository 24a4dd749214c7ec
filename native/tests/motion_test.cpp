// Motion blur, and what holds for all the effects together.
#include "tests/color_check.h"
#include "tests/test_effects.h"

namespace tessera {
namespace {

/// The RMS difference over the mean of `wanted`.
float errorOf(const std::vector<float>& found, const std::vector<float>& wanted) {
  double squares = 0;
  double sum = 0;
  for (size_t value = 0; value < found.size(); ++value) {
    if (value % 4 == 3) continue;
    squares += squared(found[value] - wanted[value]);
    sum += wanted[value];
  }
  return static_cast<float>(std::sqrt(squares * 0.75 * static_cast<double>(found.size())) / sum);
}

/// A lamp that slides, a slab that turns and a ball that deforms over a wall, seen from a camera that pans. It is
/// blurred, or still at a time.
Image imageOfMotion(std::optional<float> time, uint32_t samples, bool sharp = false) {
  TestScene scene;
  scene.setSky(splat(0.1F));
  scene.add(square(3, -1), lambert(splat(0.7F)));
  const auto add = [&](const std::string& instance, uint32_t keys, const std::function<Affine(float)>& transformAt) {
    setMotion(scene, instance, keys, transformAt);
    InstanceRecord& record = scene.changes.instances.at(instance);
    if (time) record = {record.mesh, record.materials, transformAt(*time)};
  };
  MaterialRecord glow = lamp(splat(6));
  glow.material.doubleSided = true;
  add(scene.add(square(0.3F), glow), 2, [](float at) { return scaled(splat(1), {4 * at - 2, 1.8F, 0.5F}); });
  add(scene.add(square(0.4F), lambert({0.9F, 0.2F, 0.2F})), 17, [](float at) {
    return turnedBy(2 * at, {at - 0.5F, -0.5F, 0});
  });
  const auto poseAt = [](float at) {
    MeshData ball = moved(sphere(6), [=](Vec3 p) {
      return p * 0.3F + Vec3{(fabsf(at - 0.5F) - 0.3F) * (2 + p.y), 0.4F, 0};
    });
    ball.normals = moved(sphere(6), [=](Vec3 p) { return p + Vec3{0.4F * at, 0, 0}; }).positions;
    return ball;
  };
  scene.addInstance(
      time ? scene.addMesh(poseAt(*time)) : scene.addGeometry(deformingMeshOf({poseAt(0), poseAt(0.5F), poseAt(1)})),
      {scene.addMaterial(lambert({0.2F, 0.9F, 0.9F}))});
  const auto cameraAt = [](double at) {
    return Camera{.position = {0, 0.4 * at, 4}, .target = {0, 0.4 * at - 0.2, 0}, .fovDegrees = 28};
  };
  View view = frontView(12);
  view.camera = cameraAt(time.value_or(0.5F));
  if (!time) view.cameraMotion = {cameraAt(0), cameraAt(1)};
  view.integrator = {.seed = bitCast<uint32_t>(time.value_or(0)), .bounces = 2};
  view.sharp = sharp;
  return render(scene, view, samples);
}

TEST_CASE("a motion-blurred image equals the mean of many stills, and a sharp one the still in the middle") {
  constexpr int kStills = 32;
  std::vector<float> mean(size_t{4} * 12 * 12);
  for (int still = 0; still < kStills; ++still) {
    const Image image = imageOfMotion((static_cast<float>(still) + 0.5F) / kStills, 64);
    for (size_t value = 0; value < mean.size(); ++value) mean[value] += image.rgba[value] / kStills;
  }
  const Image middle = imageOfMotion(0.5F, 2048);
  CHECK(errorOf(imageOfMotion({}, 2048).rgba, mean) < 0.03F);
  CHECK(errorOf(middle.rgba, mean) > 0.2F);
  CHECK(errorOf(imageOfMotion({}, 2048, true).rgba, middle.rgba) < 0.03F);
}

View effectsView() {
  View view = withShortcuts(oddView());
  view.integrator.fog = {.density = 0.1F, .bottom = -3, .top = 2};
  view.cameraMotion = {view.camera, {.position = {0.7, 1, 3}}};
  return view;
}

void fillWithEffects(TestScene& scene) {
  fillStillLife(scene, AlphaMode::kBlend);
  addGlassware(scene);
  addEffects(scene);
}

TEST_CASE("with every effect, pool, tile, parking and the least budget do not change the image by a bit") {
  TestScene scene;
  fillWithEffects(scene);
  const Image wanted = render(scene, effectsView(), 4);
  CHECK(luminance(wanted.mean()) > 0.1F);
  for (const auto& [tuning, budgetMs] : {std::pair{Tuning{64, 64}, 50.0}, {{192, 3}, 0.0}, {{0, 64, 7}, 50.0}}) {
    TestTracer tracer(scene, effectsView(), tuning);
    CHECK((finish(tracer, effectsView(), 4, budgetMs).rgba == wanted.rgba));
    CHECK((budgetMs > 0 || tracer.launches().parkedRays > 100));
  }
  TestTracer tight(scene, effectsView());
  tight.setLimits({.budgetBytes = tight.residency().leastBytes()});
  CHECK((finish(tight, effectsView(), 4).rgba == wanted.rgba));
}

TEST_CASE("with every effect, the device under test agrees with the CPU within noise") {
  TestScene scene;
  fillWithEffects(scene);
  View view = effectsView();
  view.integrator.fireflyClamp = 10;
  for (const Output output : {Output::kBeauty, Output::kAlbedoGuide}) {
    view.integrator.output = output;
    view.integrator.seed = 0;
    Tracer cpu(openDevice(DeviceChoice::kCpu));
    cpu.update(scene.changes);
    cpu.setView(view);
    const Vec3 wanted = finish(cpu, view, 512).mean();
    view.integrator.seed = 1;
    checkColor(render(scene, view, 512).mean(), wanted, 0.02F * length(wanted));
  }
}

TEST_CASE("edits to effects give the image that a fresh scene does") {
  TestScene scene;
  fillWithEffects(scene);
  TestTracer tracer(scene, effectsView());
  const auto check = [&](const SceneChanges& edit) {
    tracer.update(edit);
    CHECK((finish(tracer, effectsView(), 2).rgba == render(scene, effectsView(), 2).rgba));
  };
  SceneChanges materials;
  for (auto& [id, record] : scene.changes.materials) {
    record.effects.melanin = 0.1F;
    record.effects.density = 3;
    record.effects.subsurfaceRadius = splat(0.3F);
  }
  materials.materials = scene.changes.materials;
  check(materials);
  for (const bool stills : {false, true, true}) {
    for (auto& [id, record] : scene.changes.instances) {
      record.meshToWorld.x.w += 0.01F;
      if (stills) record.motion.clear();
    }
    SceneChanges moves;
    moves.instances = scene.changes.instances;
    check(moves);
  }
}

TEST_CASE("a scene pays for effects only while it has some") {
  TestScene plain;
  fillStillLife(plain, AlphaMode::kMask);
  TestTracer tracer(plain, oddView());
  const auto sceneBytes = [&] {
    size_t bytes = 0;
    for (const MovableBlock* block : tracer.scene().blocks()) bytes += block->bytes();
    return bytes + tracer.device().ledger().usedBytes(MemoryUse::kPaths);
  };
  const size_t bytes = sceneBytes();
  const std::array kernels = tracer.sceneKernels();
  CHECK(tracer.scene().view().effects.instances == nullptr);
  for (const KernelId kernel : kernels) CHECK(indexOf(kernel) < kFirstEffectKernel);

  SceneChanges edit;
  const auto& [id, record] = *plain.changes.materials.begin();
  edit.materials[id] = scattering(splat(0.5F), splat(0.1F));
  tracer.update(edit);
  CHECK(tracer.sceneKernels() == std::array{KernelId::kEffectClosestKernel, KernelId::kShadeEffectsKernel, kernels[2]});
  CHECK(sceneBytes() < bytes + 1024);
  edit.materials[id] = record;
  tracer.update(edit);
  CHECK(tracer.sceneKernels() == kernels);
  CHECK(sceneBytes() == bytes);
}

TEST_CASE("motion that the tracer cannot follow is refused, and changes nothing") {
  TestScene scene;
  const std::string instance = scene.add(square(), lambert(splat(1)));
  View view = frontView(4);
  TestTracer tracer(scene, view);
  SceneChanges edit;
  edit.instances = scene.changes.instances;
  for (const std::vector<Affine>& motion :
       {std::vector{kIdentity}, std::vector(18, kIdentity), {kIdentity, scaled(splat(1e20F))}}) {
    edit.instances[instance].motion = motion;
    CHECK_THROWS(tracer.update(edit));
  }
  CHECK_FALSE(tracer.scene().hasEffects());
  view.cameraMotion = {view.camera};
  CHECK_THROWS_AS(tracer.setView(view), std::invalid_argument);
  CHECK_THROWS_AS(deformingMeshOf({sphere(3), sphere(4)}), std::invalid_argument);
}

}  // namespace
}  // namespace tessera

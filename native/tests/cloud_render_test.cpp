#include <doctest/doctest.h>

#include "bench/ray_batch.h"
#include "kernel/shading/point_colors.h"
#include "tests/test_clouds.h"

namespace tessera {
namespace {

/// One cloud under a white sky, with whatever else is added to `scene` before `show`.
struct CloudRig {
  explicit CloudRig(const MaterialRecord& material = lambert(splat(1)), const Affine& transform = kIdentity,
                    Tuning tuning = {})
      : tracer(openTestedDevice(), tuning) {
    scene.setSky(splat(1));
    scene.addInstance("cloud", {scene.addMaterial(material)}, transform);
  }

  void show(const CloudData& cloud) { showWithCloud(tracer, scene, cloud); }
  void restyle(const PointStyle& style) {
    SceneChanges changes;
    changes.pointStyle = style;
    tracer.update(changes);
  }

  Image image(Output output, uint32_t side, uint32_t samples = 1) {
    View view = frontView(side);
    view.integrator.output = output;
    tracer.setView(view);
    return finish(tracer, view, samples);
  }

  /// The share of the view that it covers, if it is white.
  float cover() { return image(Output::kBaseColor, 96).mean().x; }

  TestScene scene;
  Tracer tracer;
};

/// In doubles, and by the textbook. Infinity for a miss, and NaN where rounding could decide.
double distanceTo(const Surfel& surfel, const Ray& ray) {
  const auto exactDot = [](Vec3 a, Vec3 b) { return double{a.x} * b.x + double{a.y} * b.y + double{a.z} * b.z; };
  const Vec3 away = surfel.centre - ray.origin;
  const Vec3 plane = surfel.isSphere ? ray.direction : surfel.normal;
  const double t = exactDot(away, plane) / exactDot(ray.direction, plane);
  const double speed = exactDot(ray.direction, ray.direction);
  const double square = double{surfel.radius} * surfel.radius;
  const double slack = square - (exactDot(away, away) - 2 * t * exactDot(away, ray.direction) + t * t * speed);
  if (std::abs(slack) < 1e-3 * square) return NAN;
  if (!(slack > 0)) return INFINITY;
  const double half = surfel.isSphere ? std::sqrt(slack / speed) : 0;
  const double nearest = t - half > 0 ? t - half : t + half;
  return nearest > 0 ? nearest : INFINITY;
}

double distanceToNearest(const std::vector<CloudPoint>& points, const PointSizing& sizing, const Ray& ray) {
  double nearest = INFINITY;
  for (const CloudPoint& point : points) {
    const double t = distanceTo(sizing.surfelOf(point), ray);
    nearest = std::isnan(t) || t < nearest ? t : nearest;
  }
  return nearest;
}

TEST_CASE("rays meet the discs and spheres that brute force finds, in every style") {
  Random random(84);
  CloudData data = pointBall(random, 1200);
  for (uint32_t point = 0; point < 300; ++point) data.positions.push_back(random.inCube(point < 290 ? 0.4F : 4));
  CloudRig rig;
  rig.show(data);
  const auto& cloud = dynamic_cast<const DeviceCloud&>(*rig.tracer.scene().contents().meshes.at("cloud"));
  Device& device = rig.tracer.device();
  const std::vector<CloudPoint> points = pointsOf(device, cloud);
  std::vector<Ray> rays;
  for (uint32_t ray = 0; ray < 500; ++ray) {
    const Vec3 aim = data.positions[random.below(1500)] + random.inCube(0.05F);
    const Vec3 direction = ray % 5 == 0 ? Vec3{0, 0, -2} : random.direction() * random.between(0.1F, 10);
    rays.push_back({aim - direction * random.between(0, 1), kLargestFloat, direction, 0});
  }

  for (const PointStyle& style : {PointStyle{}, PointStyle{.spheres = true, .size = 4, .showsOutliers = true},
                                  PointStyle{.size = 0.3F, .showsOutliers = true}}) {
    rig.restyle(style);
    PointSizing sizing{};
    device.copy(&sizing, cloud.cloudTree().points - 1, sizeof(sizing));
    RayBatch batch(device, rays, 250);
    batch.clearResults();
    batch.traceClosest(rig.tracer.scene().view().top, {.allowedMs = 0, .stepsPerClockCheck = 3});
    batch.traceShadow(rig.tracer.scene().view().top);
    const HostVector<Hit> hits = batch.closestHits();
    const HostVector<uint32_t> arrivals = batch.arrivals();
    uint32_t wrong = 0;
    uint32_t met = 0;
    for (size_t ray = 0; ray < rays.size(); ++ray) {
      const double nearest = distanceToNearest(points, sizing, rays[ray]);
      if (std::isnan(nearest)) continue;
      const bool hasHit = hits[ray].instance != kNone;
      wrong += hasHit != std::isfinite(nearest) || hasHit == (arrivals[ray] != 0) ? 1 : 0;
      if (!hasHit) continue;
      const Surfel surfel = sizing.surfelOf(points.at(hits[ray].primitive));
      const Vec3 place = surfel.centre + PointShape::offsetOf(hits[ray]) * surfel.radius;
      const Vec3 wanted = rays[ray].origin + rays[ray].direction * static_cast<float>(nearest);
      wrong += length(place - wanted) < 1e-3F * surfel.radius + 1e-5F ? 0 : 1;
      ++met;
    }
    CHECK(wrong == 0);
    CHECK(met > 150);
  }
}

TEST_CASE("a cloud has no holes, and its edge grows by about one spacing at most") {
  Random random(85);
  CloudData scattered;
  for (uint32_t point = 0; point < 3600; ++point) scattered.positions.push_back(random.inCube(1) * Vec3{1, 1, 0.002F});
  CloudData rows = pointGrid(60);
  for (Vec3& position : rows.positions) position.y *= 3;
  CloudData repeated;
  for (const Vec3& position : pointGrid(20).positions)
    repeated.positions.insert(repeated.positions.end(), 20, position);
  for (const CloudData& cloud : {pointGrid(60), scattered, rows, repeated}) {
    CloudRig close(lambert(splat(1)), scaled(splat(1.1F)));
    close.show(cloud);
    CHECK(close.cover() > 0.999F);
  }
  for (const CloudData& cloud : {pointGrid(60), scattered}) {
    CloudRig far(lambert(splat(1)), scaled(splat(0.5F)));
    far.show(cloud);
    CHECK(std::sqrt(far.cover()) < 0.5F * (1 + 1.1F / 30));
  }
}

TEST_CASE("a handful of points show as small marks") {
  for (const CloudData& cloud : {CloudData{{{}}}, CloudData{{{-0.5F, 0, 0}, {0.5F, 0, 0}}}}) {
    CloudRig rig;
    rig.show(cloud);
    CHECK(rig.cover() == doctest::Approx(0.015).epsilon(0.01));
  }
}

TEST_CASE("a white cloud vanishes in a white furnace, and a flat one does not shadow itself") {
  Random random(86);
  CloudRig ball;
  ball.show(pointBall(random, 3000));
  CHECK(ball.image(Output::kBeauty, 24, 32).mean().x == doctest::Approx(1).epsilon(0.02));

  CloudData rough = pointGrid(40);
  for (Vec3& position : rough.positions) position = position * 1.2F + random.inCube(0.004F);
  CloudRig sheet(lambert(splat(0.5F)));
  sheet.show(rough);
  CHECK(sheet.image(Output::kBeauty, 24, 32).mean().x == doctest::Approx(0.5).scale(0).epsilon(0.02));
}

TEST_CASE("normals and colours blend from disc to disc") {
  CloudData cloud = pointGrid(9);
  for (const Vec3& position : cloud.positions) {
    cloud.paints.push_back(paintOf(std::lround(255 * linearToSrgb((position.x + 1) / 2)), 0, 0));
    cloud.normals.push_back(normalize({0.2F * position.x, 0, 1}));
  }
  CloudRig rig;
  rig.show(cloud);
  const Image colors = rig.image(Output::kBaseColor, 64);
  const Image normals = rig.image(Output::kNormal, 64);
  for (uint32_t x = 8; x < 56; ++x) {
    // From one point to the next they rise by 0.125 and 0.05.
    CHECK(colors.at(x, 27).x == doctest::Approx((x + 0.5) / 64).epsilon(0.025));
    CHECK(fabsf(normals.at(x + 1, 27).x - normals.at(x, 27).x) < 0.025F);
  }
}

TEST_CASE("a style changes a cloud in place, and going back gives the same image") {
  CloudData cloud = pointGrid(20);
  for (const Vec3& position : cloud.positions) {
    cloud.paints.push_back(paintOf(0, 255, 0) | (position.x < 0 ? 2U : 9U) << 24);
    cloud.intensities.push_back(position.x < 0 ? -700 : 1500);
  }
  CloudRig rig;
  rig.show(cloud);
  const Image first = rig.image(Output::kBaseColor, 32);
  const SceneLayout* layout = &rig.tracer.scene();
  const auto colorsBy = [&](PointColoring colorBy) {
    rig.restyle({.colorBy = colorBy});
    return rig.image(Output::kBaseColor, 32);
  };
  CHECK(length(first.mean() - Vec3{0, 1, 0}) < 1e-3F);
  const Image classes = colorsBy(PointColoring::kClass);
  CHECK(length(classes.at(4, 9) - linearOfPaint(kClassPaints[2])) < 2e-3F);
  CHECK(length(classes.at(28, 9) - linearOfPaint(kClassPaints[9])) < 2e-3F);
  const Image intensities = colorsBy(PointColoring::kIntensity);
  CHECK(intensities.at(4, 9).x < 0.03F);
  CHECK(intensities.at(28, 9).x > 0.99F);
  const Image heights = colorsBy(PointColoring::kHeight);
  CHECK(heights.at(9, 0).x > 5 * heights.at(9, 0).z);
  CHECK(heights.at(9, 31).z > 5 * heights.at(9, 31).x);

  rig.restyle({.size = 0.4F, .colorBy = PointColoring::kMaterial});
  const float discs = rig.cover();
  CHECK(discs == doctest::Approx(0.4).epsilon(0.08));
  rig.restyle({.spheres = true, .size = 0.4F, .colorBy = PointColoring::kMaterial});
  CHECK(rig.cover() == doctest::Approx(discs * squared(PointStyle::kSphereShare)).epsilon(0.02));
  CHECK((colorsBy(PointColoring::kFile).rgba == first.rgba));
  CHECK(&rig.tracer.scene() == layout);
}

TEST_CASE("a cloud takes any material, and any transform") {
  MaterialRecord veil = lambert({});
  veil.material.alphaMode = AlphaMode::kBlend;
  veil.material.opacity = 0.25F;
  const auto meanOf = [](const MaterialRecord& material, const Affine& transform = scaled(splat(1.2F))) {
    CloudRig rig(material, transform);
    rig.show(pointGrid(20));
    return rig.image(Output::kBeauty, 24, 16).mean().x;
  };
  CHECK(meanOf(veil) == doctest::Approx(0.75).epsilon(0.02));
  CHECK(meanOf(lamp(splat(300))) == doctest::Approx(300).epsilon(0.01));
  CHECK(meanOf(glass(1.5F)) == doctest::Approx(1).epsilon(0.02));
  for (const Vec3 scale : {Vec3{-2, 2, 1}, Vec3{2, 2, 0}, Vec3{3, 2, 1e-3F}})
    CHECK(meanOf(lambert(splat(0.5F)), scaled(scale)) == doctest::Approx(0.5).epsilon(0.02));
}

TEST_CASE("a cloud beside meshes gives the same image on the host, in any launches, and frees all that it took") {
  Random random(87);
  const bool onGpu = testedDevice() == DeviceChoice::kCuda;
  CloudData ball = pointBall(random, onGpu ? 1'000'000 : 12000);
  for (size_t point = 0; point < ball.positions.size(); ++point) ball.paints.push_back(hash(point));
  const View view = withShortcuts(oddView());
  const auto imageWith = [&](bool isCramped) {
    CloudRig rig(lambert(splat(0.8F)), scaled(splat(0.4F), {0.2F, 0.1F, 0.5F}),
                 {.stepsPerClockCheck = isCramped ? 5U : 64U});
    fillStillLife(rig.scene, AlphaMode::kBlend);
    addGlassware(rig.scene);
    rig.tracer.setView(view);
    const Ledger& ledger = rig.tracer.device().ledger();
    if (isCramped) rig.tracer.setLimits({rig.tracer.residency().leastBytes() + 8 * ball.positions.size()});
    rig.show(ball);
    const Image image = finish(rig.tracer, view, 3, isCramped ? 0.2 : 50);
    CHECK(ledger.peakBytes() <= ledger.budgetBytes());
    const auto geometryBytes = [&](Place place) { return ledger.usedBytes(MemoryUse::kGeometry, place); };
    CHECK(geometryBytes(isCramped ? Place::kHost : Place::kDevice) >= 16 * ball.positions.size());

    SceneChanges removal;
    removal.removedMeshes = {"cloud"};
    removal.removedInstances = {rig.scene.changes.instances.begin()->first};
    rig.tracer.update(removal);
    CHECK(geometryBytes(Place::kHost) + geometryBytes(Place::kDevice) < 4 * ball.positions.size());
    return image.rgba;
  };
  CHECK((imageWith(true) == imageWith(false)));
}

TEST_CASE("a cloud's build that gives way to the scene starts again in less room") {
  Random random(88);
  const std::unique_ptr<Device> device = openTestedDevice();
  ThreadPool pool(1);
  CloudBuilds builds(*device, pool);
  const std::shared_ptr<const CloudFile> file = cloudFileOf(pointBall(random, 500));
  builds.start({{file, kUsualNeighbours}}, SIZE_MAX);
  while (!builds.done()) {
    builds.step(8, device->ledger().budgetBytes());
    builds.giveWay();
  }
  CHECK(builds.orders()[0].cloud->cloudTree().isOnHost);
  builds.start({{file, kUsualNeighbours}}, 100);
  CHECK_THROWS_WITH_AS(builds.step(8, 0), doctest::Contains("for a point cloud"), OutOfMemory);
}

}  // namespace
}  // namespace tessera

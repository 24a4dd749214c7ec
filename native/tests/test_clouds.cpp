#include "tests/test_clouds.h"

namespace tessera {

std::shared_ptr<const CloudFile> cloudFileOf(const CloudData& cloud) {
  std::vector<uint32_t> words;
  for (size_t point = 0; point < cloud.positions.size(); ++point) {
    for (uint32_t axis = 0; axis < 3; ++axis) words.push_back(bitCast<uint32_t>(cloud.positions[point][axis]));
    if (!cloud.paints.empty()) words.push_back(cloud.paints[point]);
    if (!cloud.normals.empty()) words.push_back(CloudPoint::packNormal(cloud.normals[point]));
    if (!cloud.intensities.empty()) words.push_back(bitCast<uint32_t>(cloud.intensities[point]));
  }
  const uint32_t fields =
      (cloud.paints.empty() ? 0 : 3) | (cloud.normals.empty() ? 0 : 4) | (cloud.intensities.empty() ? 0 : 8);
  const std::array header{bitCast<uint32_t>(std::array{'T', 'S', 'P', 'C'}), 1U,
                          static_cast<uint32_t>(cloud.positions.size()), fields};
  return std::make_shared<const CloudFile>(TemporaryFile(header, {std::as_bytes(std::span(words))}).path());
}

CloudData pointGrid(uint32_t side) {
  CloudData cloud;
  const auto at = [side](uint32_t step) { return 2 * static_cast<float>(step) / static_cast<float>(side - 1) - 1; };
  for (uint32_t point = 0; point < side * side; ++point)
    cloud.positions.push_back({at(point % side), at(point / side), 0});
  return cloud;
}

CloudData pointBall(Random& random, uint32_t count) {
  CloudData cloud;
  for (uint32_t point = 0; point < count; ++point) cloud.positions.push_back(random.direction());
  return cloud;
}

std::shared_ptr<DeviceCloud> buildCloud(Device& device, const CloudData& cloud, CloudBuildOptions options) {
  ThreadPool pool(1);
  const std::shared_ptr<const CloudFile> file = cloudFileOf(cloud);
  CloudBuild build(device, pool, file->source(), options.recipe, options.roomBytes);
  return std::make_shared<DeviceCloud>(device, *file, build.finish(options.launchMs));
}

std::vector<CloudPoint> pointsOf(Device& device, const DeviceCloud& cloud) {
  std::vector<CloudPoint> points(cloud.shapeCount());
  device.copy(points.data(), cloud.cloudTree().points, std::span(points).size_bytes());
  return points;
}

void showWithCloud(Tracer& tracer, TestScene& scene, const CloudData& cloud) {
  DeviceBuilds& builds = tracer.builds();
  builds.clouds().start({{cloudFileOf(cloud), kUsualNeighbours}}, SIZE_MAX);
  for (bool more = true; more;) more = builds.takeTurn(8, 8, tracer.residency().usableBytes());
  const PreparedMesh prepared{nullptr, {}, {}, builds.clouds().orders()[0].cloud};
  SceneChanges changes = scene.changes;
  changes.meshes["cloud"] = &prepared;
  tracer.update(changes);
  builds.clear();
}

}  // namespace tessera

#include "bench/bench_request.h"

#include <iomanip>
#include <map>

#include "scene/placement.h"

namespace tessera {
namespace {

constexpr size_t kMostTriangles = 50'000'000;

struct PlacedFile {
  const MeshFile* file;
  Affine transform;
};

class SceneGatherer {
 public:
  explicit SceneGatherer(BenchRequest& request) : request_(request) {}

  void join(const PlacedFile& placed) {
    append(request_.meshes.empty() ? request_.meshes.emplace_back() : request_.meshes[0], placed);
  }

  void addInstance(const PlacedFile& placed) {
    const std::optional<Placement> placement = place(placed.transform);
    if (!placement) return;
    auto mesh = static_cast<uint32_t>(request_.meshes.size());
    if (!placement->baked) mesh = shared_.try_emplace(placed.file, mesh).first->second;
    if (mesh == request_.meshes.size())
      append(request_.meshes.emplace_back(), {placed.file, placement->baked.value_or(kIdentity)});
    request_.instances.push_back({mesh, placement->treeToWorld});
  }

 private:
  void append(MeshData& mesh, const PlacedFile& placed) {
    const MeshFile& file = *placed.file;
    triangles_ += file.triangleCount();
    if (triangles_ > kMostTriangles)
      throw std::runtime_error("The traversal benchmark takes up to 50 million triangles");
    const auto first = static_cast<uint32_t>(mesh.positions.size());
    for (const Vec3 position : std::span(file.view().positions, file.vertexCount()))
      mesh.positions.push_back(placed.transform.point(position));
    for (const Corners corners : std::span(file.view().triangles, file.triangleCount()))
      mesh.triangles.push_back({first + corners.a, first + corners.b, first + corners.c});
  }

  BenchRequest& request_;
  std::map<const MeshFile*, uint32_t> shared_;
  size_t triangles_ = 0;
};

}  // namespace

BenchRequest readBenchRequest(std::istream& input, size_t mostJoined) {
  BenchRequest request;
  std::string word;
  input >> word >> request.view.width >> request.view.height >> request.samples;
  if (word != "auto") request.device = word == "cuda" ? DeviceChoice::kCuda : DeviceChoice::kCpu;
  Camera& camera = request.view.camera;
  for (auto* point : {&camera.position, &camera.target, &camera.up}) input >> (*point)[0] >> (*point)[1] >> (*point)[2];
  input >> camera.fovDegrees >> request.lightCentre.x >> request.lightCentre.y >> request.lightCentre.z >>
      request.lightSide;

  // Opening a mesh checks all of it, so its instances share one opening.
  std::map<std::string, MeshFile> files;
  std::vector<PlacedFile> instances;
  while (input) {
    std::array<float, 12> transform{};
    for (float& entry : transform) input >> entry;
    if (input >> std::quoted(word))
      instances.push_back({&files.try_emplace(word, word).first->second, bitCast<Affine>(transform)});
  }
  SceneGatherer gatherer(request);
  for (const PlacedFile& placed : instances)
    instances.size() <= mostJoined ? gatherer.join(placed) : gatherer.addInstance(placed);
  if (request.meshes.empty()) throw std::runtime_error("The scene has no triangles to trace");
  return request;
}

}  // namespace tessera

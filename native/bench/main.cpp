// The traversal benchmark. `tessera bench` runs it in a process of its own, so that the baselines' stacks reserve
// nothing in a tracer. It writes JSON, and reads these words from its input:
//   auto|cuda|cpu  width height samples  position(3) target(3) up(3) fovDegrees  lightCentre(3) lightSide
// and then for each instance the 12 numbers of its transform and its mesh's cache file, in double quotes.
// With --quick it takes seconds, and is safe on a GPU that drives a display.
#include <sys/prctl.h>

#include <csignal>
#include <iomanip>
#include <iostream>

#include "bench/bench_rays.h"
#include "bench/traversal_bench.h"

namespace tessera {
namespace {

constexpr size_t kMostTriangles = 50'000'000;

struct Request {
  DeviceChoice device = DeviceChoice::kAuto;
  View view;
  uint32_t samples = 0;
  Vec3 lightCentre{};
  float lightSide = 0;
  /// All instances as one mesh, since the baselines have one level.
  MeshData mesh;
};

void append(MeshData& mesh, const MeshFile& file, const Affine& transform) {
  if (mesh.triangles.size() + file.triangleCount() > kMostTriangles) {
    throw std::runtime_error("The traversal benchmark takes up to 50 million triangles, instances multiplied");
  }
  const auto first = static_cast<uint32_t>(mesh.positions.size());
  for (const Vec3 position : std::span(file.view().positions, file.vertexCount()))
    mesh.positions.push_back(transform.point(position));
  for (const Corners corners : std::span(file.view().triangles, file.triangleCount())) {
    mesh.triangles.push_back({first + corners.a, first + corners.b, first + corners.c});
  }
}

Request readRequest(std::istream& input) {
  Request request;
  std::string word;
  input >> word >> request.view.width >> request.view.height >> request.samples;
  if (word != "auto") request.device = word == "cuda" ? DeviceChoice::kCuda : DeviceChoice::kCpu;
  Camera& camera = request.view.camera;
  for (auto* point : {&camera.position, &camera.target, &camera.up}) input >> (*point)[0] >> (*point)[1] >> (*point)[2];
  input >> camera.fovDegrees >> request.lightCentre.x >> request.lightCentre.y >> request.lightCentre.z >>
      request.lightSide;
  // Opening a mesh checks all of it, so its instances share one opening.
  std::map<std::string, MeshFile> files;
  while (input) {
    std::array<float, 12> transform{};
    for (float& entry : transform) input >> entry;
    if (input >> std::quoted(word))
      append(request.mesh, files.try_emplace(word, word).first->second, bitCast<Affine>(transform));
  }
  if (request.mesh.triangles.empty()) throw std::runtime_error("The scene has no triangles to trace");
  return request;
}

void writeKind(const char* kind, size_t count, const std::vector<KernelResult>& results) {
  std::cout << R"({"kind":")" << kind << R"(","count":)" << count << R"(,"kernels":[)";
  for (const KernelResult& result : results) {
    std::cout << (&result == results.data() ? "" : ",") << R"({"name":")" << result.kernel
              << R"(","megaraysPerSecond":)" << result.megaraysPerSecond << R"(,"differences":)" << result.differences
              << "}";
  }
  std::cout << "]}";
}

void run(const Request& request, bool quick) {
  const std::unique_ptr<Device> device = openDevice(request.device);
  TraversalBench bench(*device, request.mesh, quick);
  const auto thinned = [&](const HostVector<Ray>& rays) {
    return quick && !rays.empty() ? bench.fewEnough(rays) : rays;
  };
  std::cout << R"({"buildMs":)" << bench.buildMs() << R"(,"treeBytes":)" << bench.treeBytes() << R"(,"rays":[)";

  HostVector<Hit> hits;
  HostVector<Ray> rays = thinned(primaryRays(request.view, request.samples));
  writeKind("primary", rays.size(), bench.measureClosest(rays, true, hits));
  HostVector<Ray> shadows;
  for (const char* kind : {"diffuse1", "diffuse2"}) {
    rays = thinned(diffuseRays(request.mesh, rays, hits));
    if (rays.empty()) break;
    std::cout << ",";
    writeKind(kind, rays.size(), bench.measureClosest(rays, false, hits));
    if (shadows.empty())
      shadows = thinned(shadowRays(request.mesh, rays, hits, request.lightCentre, request.lightSide));
  }
  if (!shadows.empty()) {
    std::cout << ",";
    writeKind("shadow", shadows.size(), bench.measureShadow(shadows));
  }
  std::cout << "]}\n";
}

}  // namespace
}  // namespace tessera

int main(int argc, char** argv) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);  // Whoever started it may be killed, and nobody else wants the result.
  try {
    tessera::run(tessera::readRequest(std::cin), argc > 1 && std::string_view(argv[1]) == "--quick");
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}

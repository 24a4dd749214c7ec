// The traversal benchmark. `tessera bench` runs it in a process of its own, so that the baselines' stacks reserve
// nothing in a tracer. It reads a BenchRequest from its input, and writes JSON.
// With --quick it takes seconds, and is safe on a GPU that drives a display. With --build it measures the builders,
// and with --neighbours the search in a point cloud.
#include <iostream>

#include "bench/bench_rays.h"
#include "bench/bench_request.h"
#include "bench/build_bench.h"
#include "bench/neighbour_bench.h"
#include "bench/traversal_bench.h"
#include "os/os.h"

namespace tessera {
namespace {

/// A scene of more instances is traced in two levels.
constexpr size_t kMostJoinedInstances = 1000;

void writeKind(const char* kind, size_t count, const std::vector<KernelResult>& results) {
  std::cout << R"({"kind":")" << kind << R"(","count":)" << count << R"(,"kernels":[)";
  for (const KernelResult& result : results) {
    std::cout << (&result == results.data() ? "" : ",") << R"({"name":")" << result.kernel
              << R"(","megaraysPerSecond":)" << result.megaraysPerSecond << R"(,"differences":)" << result.differences
              << "}";
  }
  std::cout << "]}";
}

void run(const BenchRequest& request, bool quick) {
  const std::unique_ptr<Device> device = openDevice(request.device);
  TraversalBench bench(*device, request.scene(), quick);
  const auto thinned = [&](const HostVector<Ray>& rays) {
    return quick && !rays.empty() ? bench.fewEnough(rays) : rays;
  };
  size_t triangles = 0;
  for (const MeshData& mesh : request.meshes) triangles += mesh.triangles.size();
  std::cout << R"({"buildMs":)" << bench.buildMs() << R"(,"treeBytes":)" << bench.treeBytes() << R"(,"compactBytes":)"
            << bench.compactBytes() << R"(,"triangles":)" << triangles;
  if (!device->info().cuda)
    std::cout << R"(,"vectors":")" << (activeVectors() == Vectors::kAvx512 ? "AVX-512" : "AVX2") << '"';
  std::cout << R"(,"rays":[)";

  HostVector<Hit> hits;
  HostVector<Ray> rays = thinned(primaryRays(request.view, request.samples));
  writeKind("primary", rays.size(), bench.measureClosest(rays, true, hits));
  HostVector<Ray> shadows;
  for (const char* kind : {"diffuse1", "diffuse2"}) {
    rays = thinned(diffuseRays(request.scene(), rays, hits));
    if (rays.empty()) break;
    std::cout << ",";
    writeKind(kind, rays.size(), bench.measureClosest(rays, false, hits));
    if (shadows.empty())
      shadows = thinned(shadowRays(request.scene(), rays, hits, request.lightCentre, request.lightSide));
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
  tessera::os::serveParent();
  try {
    const std::string_view flag = argc > 1 ? argv[1] : "";
    if (flag == "--build") {
      tessera::benchBuild(tessera::readBenchRequest(std::cin, SIZE_MAX), std::cout);
    } else if (flag == "--neighbours") {
      tessera::benchNeighbours(std::cin, std::cout);
    } else {
      tessera::run(tessera::readBenchRequest(std::cin, tessera::kMostJoinedInstances), flag == "--quick");
    }
    return 0;
  } catch (const std::exception& error) {
    std::cerr << error.what() << "\n";
    return 1;
  }
}

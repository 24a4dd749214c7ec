#include "bench/neighbour_bench.h"

#include <iomanip>

#include "bench/job_figures.h"
#include "points/cloud_build.h"
#include "scene/cache_files.h"

namespace tessera {
namespace {

/// Lists for all the points at once would take gigabytes.
constexpr uint32_t kPointsPerListing = 1U << 20;
constexpr uint32_t kRunsOfVariant = 2;

class NeighbourBench {
 public:
  NeighbourBench(DeviceChoice choice, const std::string& path) : device_(openDevice(choice)), file_(path) {}

  void timeBuild(std::ostream& out) {
    BuiltCloud cloud;
    JobFigures::of(
        *device_, [this] { return startBuild(kUsualNeighbours); }, cloud)
        .write(out);
    out << R"(,"meanReach":)" << meanReach(cloud.tree, kUsualNeighbours, 1);
  }

  /// An empty path is the kernel that ships.
  void timeSearch(uint32_t neighbours, const std::string& imagePath, uint32_t blockThreads, std::ostream& out) {
    const KernelId kernel = searchKernelFor(neighbours);
    KernelShape shape;
    if (!imagePath.empty()) {
      const MappedFile image(imagePath);
      const std::span bytes(reinterpret_cast<const uint8_t*>(image.bytes().data()), image.bytes().size());
      shape = {std::make_shared<KernelVariant>(device_->loadVariant(kernel, {}, bytes)), blockThreads};
    }
    device_->wishShape(kernel, shape);
    device_->adoptShapes({}, KernelId::kStartBuildKernel);
    double leastMs = INFINITY;
    BuiltCloud cloud;
    for (uint32_t run = 0; run < kRunsOfVariant; ++run) {
      cloud = {};
      device_->times().resetTotals();
      cloud = startBuild(neighbours)->finish(kBuildLaunchMs);
      leastMs = std::min(leastMs, device_->times().of(kernel).ms);
    }
    out << R"({"ms":)" << leastMs << R"(,"meanReach":)" << meanReach(cloud.tree, neighbours, 997) << "}";
  }

 private:
  /// With its repeated points, which SciPy keeps too.
  std::unique_ptr<CloudBuild> startBuild(uint32_t neighbours) {
    return std::make_unique<CloudBuild>(*device_, pool_, file_.source(), CloudRecipe{neighbours, true},
                                        device_->ledger().spareBytes());
  }

  /// The distance to the furthest neighbour, over every so many points. Searches that are right agree on it.
  double meanReach(const CloudTree& cloud, uint32_t neighbours, uint32_t stride) {
    const uint32_t queries = (cloud.count - 1) / stride + 1;
    double sum = 0;
    for (uint32_t first = 0; first < queries; first += kPointsPerListing) {
      const Queries some{first * stride, stride, std::min(kPointsPerListing, queries - first)};
      const HostVector<Neighbour> lists =
          NeighbourListing(*device_, pool_, cloud, neighbours, some).finish(kBuildLaunchMs);
      for (size_t entry = 0; entry < lists.size(); entry += neighbours) sum += std::sqrt(lists[entry].squaredDistance);
    }
    return sum / queries;
  }

  std::unique_ptr<Device> device_;
  ThreadPool pool_;
  CloudFile file_;
};

}  // namespace

void benchNeighbours(std::istream& request, std::ostream& out) {
  std::string device;
  std::string path;
  request >> device >> std::quoted(path);
  NeighbourBench bench(device == "cuda" ? DeviceChoice::kCuda : DeviceChoice::kCpu, path);
  out << std::setprecision(10) << R"({"build":{)";
  bench.timeBuild(out);
  out << R"(},"searches":[)";
  uint32_t neighbours = 0;
  uint32_t blockThreads = 0;
  for (const char* separator = ""; request >> neighbours >> blockThreads >> std::quoted(path); separator = ",") {
    out << separator;
    bench.timeSearch(neighbours, path, blockThreads, out);
  }
  out << "]}\n";
}

}  // namespace tessera

#include "points/cloud_job.h"

namespace tessera {
namespace {

constexpr uint32_t kSearchStepsPerClockCheck = 32;
/// Across the bus, they take about a millisecond.
constexpr uint32_t kSearchStepsOverBus = 4;

/// Calls `visit` with the kernel for the pass's count of neighbours.
template <typename Visit>
auto withSearchKernel(const SearchPass& pass, Visit visit) {
  if (pass.neighbours <= 8) return visit(Nearest8Kernel{pass});
  if (pass.neighbours <= 16) return visit(Nearest16Kernel{pass});
  return pass.neighbours <= 32 ? visit(Nearest32Kernel{pass}) : visit(Nearest64Kernel{pass});
}

}  // namespace

KernelId searchKernelFor(uint32_t neighbours) {
  SearchPass pass{};
  pass.neighbours = neighbours;
  return withSearchKernel(pass, [](const auto& kernel) { return kernelIdOf(kernel); });
}

void CloudJob::addFit(PointSizing sizing) {
  device_.copy(cloud_.points - 1, &sizing, sizeof(sizing));
  for (size_t level = cloud_.levelEnds.size(); level-- > 0;) {
    const uint32_t first = level > 0 ? cloud_.levelEnds[level - 1] : 0;
    addPass(FitCloudKernel{{}, cloud_.points, sizing, cloud_.nodes, first, cloud_.levelEnds[level]});
  }
}

void CloudJob::prepareSearch(uint32_t neighbours) {
  if (neighbours < 1 || neighbours > kMostNeighbours) throw std::invalid_argument("A point has 1 to 64 neighbours");
  search_.tree = treeAlone(cloud_.nodes);
  search_.points = cloud_.points;
  search_.count = cloud_.count;
  search_.neighbours = std::min(neighbours, cloud_.count - 1);

  const KernelId kernel = searchKernelFor(search_.neighbours);
  const std::optional<KernelResources> grid = device_.resourcesOf(kernel);
  const uint32_t entries = QueueRoom::entriesFor(search_.neighbours);
  const size_t laneBytes = sizeof(ParkedSearch) + entries * sizeof(Neighbour);
  const size_t lanesWithRoom = std::max<size_t>(roomBytes() / laneBytes / 2, kMostThreadsOverBus);
  const auto lanes = std::min<size_t>({grid ? grid->gridBlocks * grid->blockThreads : device_.mostThreadsOf(kernel),
                                       cloud_.count, cloud_.isOnHost ? kMostThreadsOverBus : lanesWithRoom});
  search_.lanes = roundUp(static_cast<uint32_t>(lanes), grid ? kGpuWarpLanes : 1U);
  searchBlock_ =
      allocateFor(arrayOf(search_.parking, search_.lanes), arrayOf(search_.rooms, size_t{search_.lanes} * entries));
  device_.zero(search_.parking, search_.lanes * sizeof(ParkedSearch));
  const bool readsHost = cloud_.isOnHost || searchBlock_.place() == Place::kHost;
  search_.stepsPerClockCheck = readsHost ? kSearchStepsOverBus : kSearchStepsPerClockCheck;
}

void CloudJob::addSearch(Queries queries, Neighbour* lists, CloudScale usual) {
  search_.firstPoint = queries.first;
  search_.stride = queries.stride;
  search_.queries = queries.count;
  search_.lists = lists;
  search_.usual = usual;
  withSearchKernel(search_, [this](const auto& kernel) { addPass(kernel); });
}

CloudRefit::CloudRefit(Device& device, ThreadPool& pool, CloudTree cloud, PointSizing sizing)
    : CloudJob(device, pool, 1, 0) {
  cloud_ = std::move(cloud);
  crossesBus_ = cloud_.isOnHost;
  addFit(sizing);
  then([] {});
}

NeighbourListing::NeighbourListing(Device& device, ThreadPool& pool, CloudTree cloud, uint32_t wanted, Queries queries)
    : CloudJob(device, pool, 1, SIZE_MAX) {
  cloud_ = std::move(cloud);
  prepareSearch(wanted);
  lists_ = allocate(size_t{queries.count} * neighbours() * sizeof(Neighbour));
  if (neighbours() > 0) addSearch(queries, reinterpret_cast<Neighbour*>(lists_.data()));
  then([] {});
}

HostVector<Neighbour> NeighbourListing::finish(double launchMs) {
  run(launchMs);
  HostVector<Neighbour> lists(lists_.size() / sizeof(Neighbour));
  device_.copy(lists.data(), lists_.data(), lists_.size());
  return lists;
}

}  // namespace tessera

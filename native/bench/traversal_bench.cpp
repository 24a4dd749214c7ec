#include "bench/traversal_bench.h"

#include <algorithm>
#include <limits>
#include <numeric>

#include "bench/baselines.h"

namespace tessera {
namespace {

/// For each ray, the triangle that it hit, or whether it got through.
HostVector<uint32_t> answersOf(const RayBatch& batch, bool anyHit) {
  HostVector<uint32_t> answers;
  answers.reserve(batch.size());
  if (anyHit) {
    for (const uint32_t arrivals : batch.arrivals()) answers.push_back(std::min(arrivals, 1U));
  } else {
    for (const Hit& hit : batch.closestHits()) answers.push_back(hit.primitive);
  }
  return answers;
}

}  // namespace

TraversalBench::TraversalBench(Device& device, const MeshData& mesh, bool quick)
    : device_(device), quick_(quick), scene_(device), cursor_(device, MemoryUse::kPaths, 1) {
  ThreadPool pool;
  BuildJob job(pool);
  const auto file = std::make_shared<MeshFile>(writeMeshFile(mesh)->path());
  const uint64_t startNs = deviceClockNs();
  const PreparedMesh prepared = std::move(prepareMeshes({file}, job)[0]);
  buildMs_ = static_cast<double>(deviceClockNs() - startNs) * 1e-6;

  SceneChanges changes;
  changes.meshes["mesh"] = &prepared;
  changes.materials["material"] = {};
  changes.instances["instance"] = {"mesh", {"material"}, kIdentity};
  scene_.update(changes);
  treeBytes_ = device.ledger().usedBytes(MemoryUse::kAccelerationStructure);

  const GridTrees grid = buildGridTrees(mesh, job);
  binary_ = {device, MemoryUse::kAccelerationStructure, grid.binary};
  wide4_ = {device, MemoryUse::kAccelerationStructure, grid.wide4};
  gridTriangles_ = {device, MemoryUse::kAccelerationStructure, grid.triangles};
  gridOrigin_ = grid.origin;
  gridSize_ = grid.size;
}

HostVector<Ray> TraversalBench::fewEnough(std::span<const Ray> rays) {
  constexpr size_t kFewestRays = 2048;
  const double enoughMs = device_.info().cuda ? 1 : 10;
  const LaunchLimits limits{.allowedMs = 8, .giveUpMs = 100 * enoughMs};
  HostVector<Ray> taken;
  for (size_t stride = std::bit_floor(std::max<size_t>(rays.size() / kFewestRays, 1)); stride > 0; stride /= 2) {
    HostVector<Ray> share;
    for (size_t index = 0; index < rays.size(); ++index) {
      if (index / kGpuWarpLanes % stride == 0) share.push_back(rays[index]);
    }
    const double ms = RayBatch(device_, share).traceClosest(scene_.layout().view().top, limits);
    if (ms < limits.giveUpMs) taken = std::move(share);
    if (ms >= 2 * enoughMs) break;
  }
  if (taken.empty())
    throw std::runtime_error(
        "This view is too slow to compare: the stack kernels have no deadline, and could trip the watchdog");
  return taken;
}

double TraversalBench::medianMs(const std::function<double()>& run) const {
  const bool gpu = device_.info().cuda;
  for (int warmUp = 0; warmUp < (gpu ? 3 : 0); ++warmUp) run();
  std::vector<double> times(gpu && !quick_ ? 15 : 3);
  std::generate(times.begin(), times.end(), run);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

double TraversalBench::bestMsOf(size_t baseline, bool anyHit, BaselineJob job) {
  const auto run = [&] { return runBaseline(device_, baseline, anyHit, job); };
  if (!device_.info().cuda) return medianMs(run);
  BaselineJob best = job;
  double bestMs = std::numeric_limits<double>::infinity();
  for (const uint32_t idleLanes : {6, 12, 20, 32}) {
    for (const uint32_t nodesPerStep : {1, 2, 3, 5, 8, 1000}) {
      if (quick_ && (idleLanes == 6 || nodesPerStep == 3 || nodesPerStep == 8)) continue;
      job.idleLanes = idleLanes;
      job.nodesPerStep = nodesPerStep;
      const double ms = quick_ ? run() : std::min(run(), run());
      if (ms < bestMs) best = job;
      bestMs = std::min(bestMs, ms);
    }
  }
  job = best;
  return medianMs(run);
}

std::vector<KernelResult> TraversalBench::measure(RayBatch& batch, bool anyHit) {
  std::vector<KernelResult> results;
  HostVector<uint32_t> wanted;
  const auto record = [&](const char* kernel, const std::function<double()>& timeIt) {
    batch.clearResults();
    const double ms = timeIt();
    const HostVector<uint32_t> answers = answersOf(batch, anyHit);
    if (results.empty()) wanted = answers;
    results.push_back({kernel, batch.size() / ms / 1000,
                       std::inner_product(answers.begin(), answers.end(), wanted.begin(), uint64_t{0}, std::plus(),
                                          std::not_equal_to())});
  };
  const auto productMs = [&](const TopLevel<WideNode>& top) {
    return medianMs([&] { return anyHit ? batch.traceShadow(top) : batch.traceClosest(top); });
  };
  const TopLevel<WideNode>& top = scene_.layout().view().top;
  record("stackless", [&] { return productMs(top); });
  record("stacklessTwoLevels", [&] { return productMs({top.nodes, {}}); });

  for (size_t index = 0; index < kBaselines.size(); ++index) {
    const Baseline& baseline = kBaselines[index];
    if (baseline.sharedDepth > 0 && !device_.info().cuda) continue;
    const BaselineJob job{.wideTree = static_cast<const WideNode*>(top.onlyLink.meshTree),
                          .wideShapes = top.onlyLink.meshShapes,
                          .gridTree = baseline.width == 2 ? binary_.data() : wide4_.data(),
                          .gridTriangles = gridTriangles_.data(),
                          .gridOrigin = gridOrigin_,
                          .gridSize = gridSize_,
                          .rays = batch.rays(),
                          .rayCount = batch.size(),
                          .cursor = cursor_.data(),
                          .hits = batch.hits(),
                          .arrivals = batch.lightArrivals(),
                          .idleLanes = 1,
                          .nodesPerStep = 1000};
    record(baseline.name, [&] { return bestMsOf(index, anyHit, job); });
  }
  return results;
}

std::vector<KernelResult> TraversalBench::measureClosest(std::span<const Ray> rays, bool fromCamera,
                                                         HostVector<Hit>& hits) {
  RayBatch batch(device_, rays, fromCamera ? rays.size() : 0);
  batch.traceClosest(scene_.layout().view().top);
  hits = batch.closestHits();
  return measure(batch, false);
}

std::vector<KernelResult> TraversalBench::measureShadow(std::span<const Ray> rays) {
  RayBatch batch(device_, rays);
  return measure(batch, true);
}

}  // namespace tessera

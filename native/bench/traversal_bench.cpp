#include "bench/traversal_bench.h"

#include <algorithm>
#include <limits>

#include "bench/baselines.h"

namespace tessera {

TraversalBench::TraversalBench(Device& device, const MeshData& mesh)
    : device_(device), scene_(device), cursor_(device, MemoryUse::kPaths, 1) {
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

  wideTree_.emplace(device, prepared.tree);
  const GridTrees grid = buildGridTrees(mesh, job);
  binary_ = {device, MemoryUse::kAccelerationStructure, std::span<const GridChild>(grid.binary)};
  wide4_ = {device, MemoryUse::kAccelerationStructure, std::span<const GridChild>(grid.wide4)};
  gridTriangles_ = {device, MemoryUse::kAccelerationStructure, std::span<const Triangle>(grid.triangles)};
  gridOrigin_ = grid.origin;
  gridSize_ = grid.size;
}

double TraversalBench::medianMs(const std::function<double()>& run) const {
  const bool gpu = device_.info().cuda;
  for (int warmUp = 0; warmUp < (gpu ? 3 : 0); ++warmUp) run();
  std::vector<double> times(gpu ? 15 : 3);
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
      job.idleLanes = idleLanes;
      job.nodesPerStep = nodesPerStep;
      const double ms = std::min(run(), run());
      if (ms < bestMs) best = job;
      bestMs = std::min(bestMs, ms);
    }
  }
  job = best;
  return medianMs(run);
}

std::vector<KernelResult> TraversalBench::measure(RayBatch& batch, bool anyHit, double productMs,
                                                  const std::function<uint64_t()>& compare) {
  const auto rate = [&](double ms) { return batch.size() / ms / 1000; };
  std::vector<KernelResult> results{{"stackless", rate(productMs), 0}};
  for (size_t index = 0; index < kBaselines.size(); ++index) {
    const Baseline& baseline = kBaselines[index];
    if (baseline.sharedDepth > 0 && !device_.info().cuda) continue;
    device_.zero(batch.hits(), batch.size() * sizeof(Hit));
    const double ms =
        bestMsOf(index, anyHit,
                 {static_cast<const WideNode*>(wideTree_->root()), baseline.width == 2 ? binary_.data() : wide4_.data(),
                  gridTriangles_.data(), gridOrigin_, gridSize_, batch.rays(), batch.size(), cursor_.data(),
                  batch.hits(), 1, 1000});
    results.push_back({baseline.name, rate(ms), compare()});
  }
  return results;
}

std::vector<KernelResult> TraversalBench::measureClosest(std::span<const Ray> rays, HostVector<Hit>& hits) {
  RayBatch batch(device_, rays);
  const double ms = medianMs([&] { return batch.traceClosest(scene_.layout().view().top); });
  hits = batch.closestHits();
  return measure(batch, false, ms, [&] {
    const HostVector<Hit> theirs = batch.closestHits();
    uint64_t differences = 0;
    for (size_t ray = 0; ray < hits.size(); ++ray) differences += theirs[ray].primitive != hits[ray].primitive ? 1 : 0;
    return differences;
  });
}

std::vector<KernelResult> TraversalBench::measureShadow(std::span<const Ray> rays) {
  RayBatch batch(device_, rays);
  const double ms = medianMs([&] { return batch.traceShadow(scene_.layout().view().top); });
  const HostVector<uint32_t> arrivals = batch.arrivals();
  return measure(batch, true, ms, [&] {
    HostVector<uint32_t> blockers(arrivals.size());
    device_.download(blockers.data(), batch.hits(), blockers.size() * sizeof(uint32_t));
    uint64_t differences = 0;
    for (size_t ray = 0; ray < blockers.size(); ++ray)
      differences += (blockers[ray] == kNone) != (arrivals[ray] == 1) ? 1 : 0;
    return differences;
  });
}

}  // namespace tessera

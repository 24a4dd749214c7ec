#include "bench/traversal_bench.h"

#include <algorithm>

#include "bench/baselines.h"

namespace tessera {

TraversalBench::TraversalBench(Device& device, BenchScene scene, bool quick)
    : device_(device), quick_(quick), scene_(device), compactScene_(device), cursor_(device, MemoryUse::kPaths, 1) {
  ThreadPool pool;
  BuildJob job(pool);
  showProduct(scene, job);
  grids_.emplace(device, scene, job);
  if (!device.info().cuda && !quick) embree_ = EmbreePeer::open(scene);
}

void TraversalBench::showProduct(BenchScene scene, BuildJob& job) {
  std::vector<std::shared_ptr<const MeshFile>> files;
  for (const MeshData& mesh : scene.meshes) files.push_back(std::make_shared<MeshFile>(writeMeshFile(mesh)->path()));
  const uint64_t startNs = deviceClockNs();
  const std::vector<PreparedMesh> prepared = prepareMeshes(files, job);
  buildMs_ = static_cast<double>(deviceClockNs() - startNs) * 1e-6;

  // A scene numbers its instances in the order of their ids, so all have the same length.
  const auto idOf = [](size_t index) { return std::to_string(1'000'000'000 + index); };
  SceneChanges changes;
  changes.materials["material"] = {};
  for (size_t index = 0; index < prepared.size(); ++index) changes.meshes[idOf(index)] = &prepared[index];
  changes.instances[idOf(0)] = {idOf(0), {"material"}, kIdentity};
  for (size_t index = 0; index < scene.instances.size(); ++index)
    changes.instances[idOf(index)] = {
        idOf(scene.instances[index].mesh), {"material"}, scene.instances[index].meshToWorld};
  scene_.update(changes);
  treeBytes_ = device_.ledger().usedBytes(MemoryUse::kAccelerationStructure);
  compactScene_.update(changes);
  compactScene_.setCompact(true);
  compactBytes_ = device_.ledger().usedBytes(MemoryUse::kAccelerationStructure) - treeBytes_;
  for (const MeshData& mesh : scene.meshes)
    compactBytes_ += std::span(mesh.positions).size_bytes() + std::span(mesh.triangles).size_bytes();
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
  constexpr double kEnoughMs = 100;
  const bool gpu = device_.info().cuda;
  const double firstMs = run();
  for (int warmUp = 1; gpu && warmUp < 3; ++warmUp) run();
  std::vector<double> times(quick_ ? 3 : static_cast<size_t>(std::clamp(kEnoughMs / firstMs, 5.0, 15.0)));
  std::generate(times.begin(), times.end(), run);
  std::sort(times.begin(), times.end());
  return times[times.size() / 2];
}

BaselineSettings TraversalBench::bestSettingsOf(size_t baseline, bool anyHit, BaselineJob job) const {
  if (!device_.info().cuda) return {};
  const auto timeIt = [&] { return runBaseline(device_, baseline, anyHit, job); };
  timeIt();
  // Slow rays are tuned on a quarter of them, which still fills the device for milliseconds.
  job.settings = {12, 3, 8};
  if (timeIt() > 8) job.rayCount /= 4;
  BaselineSettings best = job.settings;
  double bestMs = timeIt();
  const auto sweep = [&](uint32_t BaselineSettings::*setting, std::initializer_list<uint32_t> values) {
    for (const uint32_t value : values) {
      if (value == best.*setting) continue;
      job.settings = best;
      job.settings.*setting = value;
      const double ms = timeIt();
      if (ms < bestMs) best = job.settings;
      bestMs = std::min(bestMs, ms);
    }
  };
  for (int round = 0; round < (quick_ ? 1 : 2); ++round) {
    sweep(&BaselineSettings::triangleLanes, {1, 4, 8, 16, 33});
    sweep(&BaselineSettings::nodesPerStep, {1, 2, 3, 5, 8, 1000});
    sweep(&BaselineSettings::idleLanes, {6, 9, 12, 20, 32});
  }
  return best;
}

std::vector<KernelResult> TraversalBench::measure(RayBatch& batch, bool anyHit) {
  std::vector<KernelResult> results;
  HostVector<uint64_t> wanted;
  const auto record = [&](const char* kernel, const std::function<double()>& run) {
    batch.clearResults();
    KernelResult result{kernel, batch.size() / medianMs(run) / 1000};
    batch.forEachAnswer(anyHit, [&](uint32_t ray, uint64_t answer) {
      if (results.empty()) wanted.push_back(answer);
      result.differences += answer != wanted[ray] ? 1 : 0;
    });
    results.push_back(result);
  };
  const auto recordProduct = [&](const char* kernel, const TopLevel<WideNode>& top) {
    record(kernel, [&] { return anyHit ? batch.traceShadow(top) : batch.traceClosest(top); });
  };
  const TopLevel<WideNode>& top = scene_.layout().view().top;
  recordProduct("stackless", top);
  recordProduct("stacklessTwoLevels", {top.nodes, {}});
  for (size_t index = 0; index < kBaselines.size(); ++index) {
    const Baseline& baseline = kBaselines[index];
    if (baseline.needsGpu() && !device_.info().cuda) continue;
    BaselineJob job{top,
                    grids_->view(baseline.width),
                    batch.rays(),
                    batch.size(),
                    cursor_.data(),
                    batch.hits(),
                    batch.lightArrivals(),
                    {}};
    job.settings = bestSettingsOf(index, anyHit, job);
    record(baseline.name, [&] { return runBaseline(device_, index, anyHit, job); });
  }
  recordProduct("stacklessCompact", compactScene_.layout().view().top);
  if (embree_) record("embree", [&] { return embree_->trace(batch, anyHit); });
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

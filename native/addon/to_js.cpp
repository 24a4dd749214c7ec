#include "addon/to_js.h"

#include "addon/fields.h"
#include "device/kernel_builds.h"
#include "render/kernel_figures.h"
#include "scene/large_items.h"

namespace tessera {
namespace {

constexpr size_t kLargestItems = 12;
constexpr std::array kOccupancyLimitNames{"registers", "sharedMemory", "threads", "blocks", "grid"};

Napi::Array writeLargest(Napi::Env env, const SceneContents& contents) {
  Napi::Array items = Napi::Array::New(env);
  for (const LargeItem& item : largestItems(contents, kLargestItems)) {
    const Napi::Array levels = Napi::Array::New(env);
    for (const bool onHost : item.levelsOnHost) levels.Set(levels.Length(), onHost);
    Fields(env)
        .set("kind", item.kind)
        .set("id", item.id)
        .set("deviceBytes", item.deviceBytes)
        .set("hostBytes", item.hostBytes)
        .set("levelsOnHost", levels)
        .appendTo(items);
  }
  return items;
}

Napi::Object writeMemory(Napi::Env env, const Tracer& tracer) {
  const Ledger& ledger = tracer.device().ledger();
  const Napi::Array uses = Napi::Array::New(env);
  for (size_t use = 0; use < kMemoryUseNames.size(); ++use) {
    Fields(env)
        .set("use", kMemoryUseNames[use])
        .set("deviceBytes", ledger.usedBytes(static_cast<MemoryUse>(use)))
        .set("hostBytes", ledger.usedBytes(static_cast<MemoryUse>(use), Place::kHost))
        .appendTo(uses);
  }
  return Fields(env)
      .set("budgetBytes", ledger.budgetBytes())
      .set("usableBytes", tracer.residency().usableBytes())
      .set("leastBytes", tracer.residency().leastBytes())
      .set("deviceBytes", ledger.usedBytes())
      .set("peakDeviceBytes", ledger.peakBytes())
      .set("hostBytes", ledger.usedBytes(Place::kHost))
      .set("uses", uses)
      .set("largest", writeLargest(env, tracer.scene().contents()))
      .set("poolPaths", tracer.wavefront().pool().capacity())
      .set("preferredPoolPaths", tracer.preferredPaths(tracer.scene()))
      .set("compactLayout", tracer.scene().view().top.compact)
      .set("previewFilterDropped", tracer.previewFilter().isDropped())
      .object();
}

std::optional<uint32_t> spillBytesOf(const std::string& name, const std::string& arch) {
  for (const KernelBuild& build : kernelBuilds()) {
    if (build.name == name && build.arch == arch) return build.spillBytes;
  }
  return std::nullopt;
}

Napi::Array writeKernels(Napi::Env env, const Tracer& tracer) {
  Device& device = tracer.device();
  double allMs = 0;
  for (size_t index = 0; index < kKernelCount; ++index) allMs += device.times().of(static_cast<KernelId>(index)).ms;
  Napi::Array kernels = Napi::Array::New(env);
  for (size_t index = 0; index < kKernelCount; ++index) {
    const auto kernel = static_cast<KernelId>(index);
    const KernelEntry& entry = kKernelTable[index];
    const KernelTime time = device.times().of(kernel);
    const KernelEstimate estimate = estimateOf(tracer, kernel);
    const std::optional<KernelResources> found = device.resourcesOf(kernel);
    const KernelResources resources = found.value_or(KernelResources{});
    const auto onGpu = [&](auto value) { return found ? std::optional(value) : std::nullopt; };
    Fields(env)
        .set("name", entry.name)
        .set("role", entry.role)
        .set("launches", time.launches)
        .set("ms", time.ms)
        .set("timeShare", allMs > 0 ? time.ms / allMs : 0)
        .set("gigabytesPerSecond", estimate.gigabytesPerSecond)
        .set("registers", onGpu(resources.needs.registers))
        .set("localBytes", onGpu(resources.needs.localBytes))
        .set("spillBytes", resources.variant != nullptr ? 0 : spillBytesOf(entry.name, device.info().arch))
        .set("sharedBytes", onGpu(resources.needs.sharedBytes))
        .set("gridBlocks", onGpu(resources.gridBlocks))
        .set("blockThreads", onGpu(resources.blockThreads))
        .set("defaultBlockThreads", onGpu(entry.info.blockThreads))
        .set("blocksPerMultiprocessor", onGpu(resources.occupancy.blocks))
        .set("occupancy", onGpu(resources.occupancy.share))
        .set("occupancyLimit", onGpu(kOccupancyLimitNames[static_cast<size_t>(resources.occupancy.limit)]))
        .set("activeLanes", estimate.activeLanes)
        .appendTo(kernels);
  }
  return kernels;
}

Napi::Object writeLaunches(Napi::Env env, const LaunchLog& log) {
  const Napi::Array recent = Napi::Array::New(env);
  for (const LaunchRecord& launch : log.recent) {
    Fields(env)
        .set("startMs", launch.startMs)
        .set("ms", launch.ms)
        .set("budgetMs", launch.budgetMs)
        .set("parkedRays", launch.parkedRays)
        .set("firstItem", launch.firstItem)
        .set("endItem", launch.endItem)
        .appendTo(recent);
  }
  return Fields(env)
      .set("count", log.totals.count)
      .set("budgetMs", log.totals.budgetMs)
      .set("longestMs", log.totals.longestMs)
      .set("parkedRays", log.totals.parkedRays)
      .set("recent", recent)
      .object();
}

}  // namespace

Napi::Object writeDeviceInfo(Napi::Env env, const DeviceInfo& info) {
  return Fields(env)
      .set("kind", info.cuda ? "cuda" : "cpu")
      .set("name", info.name)
      .set("reason", info.reason)
      .set("hasWatchdog", info.hasWatchdog)
      .set("arch", info.arch)
      .set("totalBytes", info.totalBytes)
      .set("defaultBudgetBytes", info.defaultBudgetBytes)
      .object();
}

Napi::Object writeProgress(Napi::Env env, const Progress& progress) {
  return Fields(env)
      .set("samples", progress.samples)
      .set("samplesStarted", progress.samplesStarted)
      .set("settled", progress.settled)
      .set("done", progress.done)
      .set("converged", progress.converged)
      .object();
}

Napi::Object writeFilmState(Napi::Env env, const FilmState& state) {
  return Fields(env).set("startedItems", state.startedItems).set("unitsPerRadiance", state.unitsPerRadiance).object();
}

Napi::Object writeStats(Napi::Env env, const Tracer& tracer) {
  return Fields(env)
      .set("device", writeDeviceInfo(env, tracer.device().info()))
      .set("samples", tracer.samples())
      .set("seconds", tracer.launches().seconds)
      .set("rays", tracer.wavefront().paths() + tracer.wavefront().shadowRays())
      .set("launches", writeLaunches(env, tracer.launchLog()))
      .set("memory", writeMemory(env, tracer))
      .set("kernels", writeKernels(env, tracer))
      .object();
}

Napi::Array writeTimeline(Napi::Env env, const KernelTimes& times) {
  Napi::Array spans = Napi::Array::New(env);
  for (const KernelSpan& span : times.spans()) {
    Fields(env)
        .set("name", kKernelTable[indexOf(span.kernel)].name)
        .set("startMs", span.startMs)
        .set("ms", span.ms)
        .appendTo(spans);
  }
  return spans;
}

Napi::Array writeKernelBuilds(Napi::Env env) {
  Napi::Array builds = Napi::Array::New(env);
  for (const KernelBuild& build : kernelBuilds()) {
    Fields(env)
        .set("name", build.name)
        .set("role", build.role)
        .set("arch", build.arch)
        .set("registers", build.registers)
        .set("stackBytes", build.stackBytes)
        .set("spillBytes", build.spillBytes)
        .set("sharedBytes", build.sharedBytes)
        .appendTo(builds);
  }
  return builds;
}

}  // namespace tessera

#include "render/kernel_figures.h"

#include <string_view>

namespace tessera {
namespace {

/// A stretch of a kernel: about how many instructions it has, and how many bytes a lane reads and writes in it.
struct Stretch {
  LaneTally tally;
  double instructions, bytes;
};

/// The first stretch is passed once for each of `items`, which took `ms`.
KernelEstimate estimateFrom(std::initializer_list<Stretch> stretches, uint64_t items, double ms) {
  const uint64_t sampledItems = stretches.begin()->tally.lanes;
  if (sampledItems == 0) return {};
  double laneInstructions = 0;
  double warpInstructions = 0;
  double bytes = 0;
  for (const auto& [tally, instructions, bytesEach] : stretches) {
    laneInstructions += static_cast<double>(tally.lanes) * instructions;
    warpInstructions += static_cast<double>(tally.warps) * instructions;
    bytes += static_cast<double>(tally.lanes) * bytesEach;
  }
  return {bytes / static_cast<double>(sampledItems) * static_cast<double>(items) / ms / 1e6,
          laneInstructions / warpInstructions};
}

KernelEstimate estimateTraversal(const TraversalTally& tally, uint64_t rays, double ms) {
  return estimateFrom({{tally.rays, 110, sizeof(Ray) + 2 * sizeof(Hit)},
                       {tally.steps, 15, 0},
                       {tally.nodes, 190, sizeof(WideBoxes)},
                       {tally.shapes, 75, sizeof(Triangle)}},
                      rays, ms);
}

KernelEstimate estimateShading(const ShadingTally& tally, uint64_t paths, double ms) {
  constexpr double kSurfaceBytes =
      sizeof(Instance) + sizeof(MeshView) + sizeof(Corners) + 3 * (sizeof(Vec3) + sizeof(Vec2));
  // The material, its texels, the normals and the light's tables.
  constexpr double kScatteringBytes = 400;
  return estimateFrom({{tally.paths, 60, sizeof(Path) + sizeof(Hit)},
                       {tally.misses, 250, 4 * sizeof(Vec4) + sizeof(FilmPixel)},
                       {tally.hits, 350, kSurfaceBytes},
                       {tally.scatterings, 1800, kScatteringBytes + sizeof(Path) + sizeof(ShadowQueue::Item)}},
                      paths, ms);
}

/// The time in all variants of one kernel. Their rays are counted together.
double msOfAll(const KernelTimes& times, std::string_view namePart) {
  double ms = 0;
  for (size_t index = 0; index < kKernelCount; ++index) {
    if (std::string_view(kKernelTable[index].name).find(namePart) != std::string_view::npos)
      ms += times.of(static_cast<KernelId>(index)).ms;
  }
  return ms;
}

KernelEstimate estimateOnAnyDevice(const Tracer& tracer, KernelId kernel) {
  const KernelTimes& times = tracer.device().times();
  const KernelTime time = times.of(kernel);
  const Wavefront& wavefront = tracer.wavefront();
  const WavefrontControl& state = wavefront.state();
  const auto streaming = [&](uint64_t items, size_t bytesEach) {
    return KernelEstimate{static_cast<double>(items * bytesEach) / time.ms / 1e6, kGpuWarpLanes};
  };
  const std::string_view name = kKernelTable[indexOf(kernel)].name;
  if (!(time.ms > 0)) return {};
  if (name.find("Closest") != std::string_view::npos)
    return estimateTraversal(state.closestTally, wavefront.paths(), msOfAll(times, "Closest"));
  if (name.find("Shadow") != std::string_view::npos)
    return estimateTraversal(state.shadowTally, wavefront.shadowRays(), msOfAll(times, "Shadow"));
  switch (kernel) {
    case KernelId::kShadeKernel:
    case KernelId::kShadeLayeredKernel:
    case KernelId::kShadeEffectsKernel:
    case KernelId::kShadeEffectDataKernel:
    case KernelId::kShadeDataKernel: return estimateShading(state.shadingTally, wavefront.paths(), time.ms);
    case KernelId::kGenerateBlurredKernel:
    case KernelId::kGenerateKernel: return streaming(wavefront.newItems(), sizeof(Path));
    case KernelId::kDisplayKernel:
      return streaming(time.launches * std::min(tracer.pixelCount(), Film::kPixelsPerRead),
                       sizeof(FilmPixel) + sizeof(uint32_t));
    case KernelId::kStartLaunchKernel:
    case KernelId::kAdvanceKernel: return {0, 1};
    default: return {};
  }
}

}  // namespace

KernelEstimate estimateOf(const Tracer& tracer, KernelId kernel) {
  KernelEstimate estimate = estimateOnAnyDevice(tracer, kernel);
  if (!tracer.device().info().cuda) estimate.activeLanes.reset();
  return estimate;
}

}  // namespace tessera

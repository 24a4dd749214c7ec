#include "bench/ray_batch.h"

namespace tessera {

RayBatch::RayBatch(Device& device, std::span<const Ray> rays, uint32_t cameraRays)
    : device_(device),
      count_(static_cast<uint32_t>(rays.size())),
      cameraRays_(cameraRays),
      hits_(device, MemoryUse::kPaths, count_),
      film_(device, MemoryUse::kFilm, count_),
      control_(device, MemoryUse::kPaths, 1) {
  HostVector<Vec4> origins(count_);
  HostVector<Vec4> directions(count_);
  HostVector<PendingLight> lights(count_);
  const ShadowQueue queue{{origins.data(), directions.data()}, lights.data()};
  for (uint32_t index = 0; index < count_; ++index) {
    queue.store(index, {rays[index], {{1, 0, 0}, index}});
  }
  origins_ = {device, MemoryUse::kPaths, origins};
  directions_ = {device, MemoryUse::kPaths, directions};
  lights_ = {device, MemoryUse::kPaths, lights};
}

template <typename Kernel>
double RayBatch::run(Kernel kernel, const TopLevel<WideNode>& top, LaunchLimits limits) {
  const KernelId id = kernelIdOf(kernel);
  const DeviceBuffer<ParkedRay> parking(device_, MemoryUse::kPaths, device_.mostLanesOf(id));
  device_.zero(parking.data(), parking.size() * sizeof(ParkedRay));
  WavefrontControl state{};
  state.paths = count_;
  state.newPaths = cameraRays_;
  WavefrontControl* control = control_.data();
  device_.copy(control, &state, sizeof(state));
  kernel.job = {top,
                rays(),
                &control->paths,
                &control->newPaths,
                &control->pathCursor.value,
                &control->clock,
                parking.data(),
                0,
                limits.stepsPerClockCheck,
                false};

  device_.times().resetTotals();
  do {
    device_.enqueue(KernelCall(StartLaunchKernel{control, static_cast<uint64_t>(limits.allowedMs * 1e6), 0}));
    device_.enqueue(KernelCall(kernel));
    device_.finish({&state, control, sizeof(state)});
    parkedRays_ += state.clock.parkedRays;
    kernel.job.resuming = true;
  } while (state.clock.haltedStep != kNone && device_.times().of(id).ms < limits.giveUpMs);
  return device_.times().of(id).ms;
}

double RayBatch::traceClosest(const TopLevel<WideNode>& top, LaunchLimits limits) {
  if (top.mixed) return run(MixedClosestKernel{{}, hits_.data(), {}}, top, limits);
  if (top.compact) return run(CompactClosestKernel{{}, hits_.data(), {}}, top, limits);
  if (top.onlyLink.meshTree != nullptr) return run(MeshClosestKernel{{}, hits_.data(), {}}, top, limits);
  return run(TraceClosestKernel{{}, hits_.data(), {}}, top, limits);
}

double RayBatch::traceShadow(const TopLevel<WideNode>& top, LaunchLimits limits) {
  if (top.mixed) return run(MixedShadowKernel{{}, lightArrivals(), {}, nullptr}, top, limits);
  if (top.compact) return run(CompactShadowKernel{{}, lightArrivals(), {}, nullptr}, top, limits);
  if (top.onlyLink.meshTree != nullptr) return run(MeshShadowKernel{{}, lightArrivals(), {}}, top, limits);
  return run(TraceShadowKernel{{}, lightArrivals(), {}}, top, limits);
}

double RayBatch::traceClosest(const SceneView& scene, const PathsInFlight& paths, LaunchLimits limits) {
  return run(EffectClosestKernel{{}, hits_.data(), {{scene}}, paths, nullptr, {}}, scene.top, limits);
}

double RayBatch::traceShadow(const SceneView& scene, LaunchLimits limits) {
  return run(EffectShadowKernel{{}, {{lightArrivals(), nullptr}}, {{{scene}}, nullptr}, nullptr}, scene.top, limits);
}

void RayBatch::clearResults() const {
  device_.zero(hits_.data(), count_ * sizeof(Hit));
  device_.zero(film_.data(), count_ * sizeof(FilmPixel));
}

HostVector<Hit> RayBatch::closestHits() const {
  HostVector<Hit> hits(count_);
  device_.copy(hits.data(), hits_.data(), count_ * sizeof(Hit));
  return hits;
}

HostVector<uint32_t> RayBatch::arrivals() const {
  HostVector<uint32_t> counts(count_);
  forEachOf(film_, [&](uint32_t ray, const FilmPixel& sums) { counts[ray] = static_cast<uint32_t>(sums.red); });
  return counts;
}

}  // namespace tessera

#include "render/wavefront.h"

#include <algorithm>

namespace tessera {
namespace {

/// Rounds with nothing to do still cost a few microseconds a kernel, so a launch queues only so many.
constexpr uint32_t kMostDrainingRounds = 24;
constexpr double kMostFillingRounds = 200;

/// Queues the simplest variant of a traversal kernel that the scene allows.
template <template <Levels, typename> typename Kernel, typename Results>
void enqueueTrace(Device& device, const SceneLayout& scene, const TraceJob& job, Results results) {
  const auto enqueueWith = [&]<typename Opacity>(const Opacity& opacity) {
    if (job.top.onlyLink.meshTree != nullptr)
      return device.enqueue(Kernel<Levels::kOne, Opacity>{job, results, opacity});
    device.enqueue(Kernel<Levels::kTwo, Opacity>{job, results, opacity});
  };
  if (scene.hasCutouts()) return enqueueWith(AlphaTest{scene.view()});
  enqueueWith(AllOpaque{});
}

}  // namespace

Wavefront::Wavefront(Device& device, WavefrontTuning tuning)
    : device_(device), tuning_(tuning), control_(device, MemoryUse::kPaths, 1) {
  if (tuning_.mostPaths == 0) tuning_.mostPaths = device.info().preferredPaths;
  shrinkPool();
  restart();
}

void Wavefront::shrinkPool() {
  pool_.emplace(device_, 0);
  poolShrunk_ = true;
}

void Wavefront::restart() {
  if (pool_ && halted()) pool_->dropParkedRays(device_);
  device_.zero(control_.data(), sizeof(WavefrontControl));
  state_ = {};
  state_.clock.haltedStep = kNone;
  nextStep_ = 0;
}

uint32_t Wavefront::roundsFor(const RenderTarget& target, uint64_t endItem) const {
  const IntegratorSettings& settings = target.view.integrator;
  const uint32_t longestPath = settings.output == Output::kBeauty ? settings.bounces + 1 : 1;
  const auto items = static_cast<double>(endItem - state_.startedItems);
  const double filling = std::min(std::ceil(1.1 * items * roundsPerPath_ / pool_->capacity()), kMostFillingRounds);
  return static_cast<uint32_t>(filling) + std::min(longestPath, kMostDrainingRounds);
}

double Wavefront::launch(const RenderTarget& target, uint64_t endItem, double allowedMs) {
  if (!pool_ || poolShrunk_) pool_.emplace(device_, tuning_.mostPaths);
  poolShrunk_ = false;
  const uint32_t steps = roundsFor(target, endItem) * kStages - static_cast<uint32_t>(nextStep_ % kStages);
  device_.enqueue(StartLaunchKernel{&control_.data()->clock, static_cast<uint64_t>(allowedMs * 1e6)});
  for (uint32_t step = 0; step < steps; ++step) enqueueStep(target, endItem, step);
  const double ms = device_.finish();

  const WavefrontControl before = state_;
  device_.download(&state_, control_.data(), sizeof(state_));
  nextStep_ += halted() ? state_.clock.haltedStep : steps;
  if (settled() && state_.startedItems > before.startedItems) {
    const uint64_t paths = state_.earlierPaths + state_.paths - before.earlierPaths - before.paths;
    roundsPerPath_ = static_cast<double>(paths) / static_cast<double>(state_.startedItems - before.startedItems);
  }
  return ms;
}

TraceJob Wavefront::traceJob(const RenderTarget& target, Stage stage, uint64_t round, uint32_t step) const {
  WavefrontControl* control = control_.data();
  const bool shadow = stage == kShadow;
  return {.top = target.scene.view().top,
          .rays = shadow ? pool_->shadows().rays : pool_->paths(round).rays,
          .rayCount = shadow ? &control->shadowRays.value : &control->paths,
          .cameraRayCount = &control->newPaths,
          .cursor = shadow ? &control->shadowCursor.value : &control->pathCursor.value,
          .clock = &control->clock,
          .parking = pool_->parking(),
          .step = step,
          .stepsPerClockCheck = tuning_.stepsPerClockCheck,
          .resuming = step == 0 && halted()};
}

void Wavefront::enqueueStep(const RenderTarget& target, uint64_t endItem, uint32_t step) {
  const uint64_t round = (nextStep_ + step) / kStages;
  const auto stage = static_cast<Stage>((nextStep_ + step) % kStages);
  WavefrontControl* control = control_.data();
  const SceneView& scene = target.scene.view();
  const IntegratorSettings& settings = target.view.integrator;

  if (stage == kAdvance) {
    device_.enqueue(AdvanceKernel{control, endItem, pool_->capacity(), step});
  } else if (stage == kGenerate) {
    device_.enqueue(GenerateKernel{control, pool_->paths(round), target.camera, target.film.order, settings.seed,
                                   target.view.boxFilter, step});
  } else if (stage == kTrace) {
    enqueueTrace<ClosestHitKernel>(device_, target.scene, traceJob(target, stage, round, step), pool_->hits());
  } else if (stage == kShade) {
    device_.enqueue(ShadeKernel{control, pool_->paths(round), pool_->hits(), pool_->paths(round + 1), pool_->shadows(),
                                scene, target.film, settings, step});
  } else {
    enqueueTrace<ShadowKernel>(device_, target.scene, traceJob(target, stage, round, step),
                               LightArrivals{pool_->shadows().lights, target.film});
  }
}

}  // namespace tessera

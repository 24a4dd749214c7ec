#include "render/wavefront.h"

#include <algorithm>

namespace tessera {
namespace {

constexpr uint32_t kRunsPerClaim = 4;
/// Walks and glowing specks take rounds that are no bounces.
constexpr uint32_t kMoreEffectRounds = 16;

size_t parkingBytes(const Device& device) {
  uint32_t lanes = 0;
  for (size_t kernel = 0; kernel < kKernelCount; ++kernel) {
    if (std::string_view(kKernelTable[kernel].role) != "traversal") continue;
    lanes = std::max(lanes, device.mostLanesOf(static_cast<KernelId>(kernel)));
  }
  return lanes * sizeof(ParkedRay);
}

MovableBlock zeroedBlock(Device& device, size_t bytes) {
  return {
      device, MemoryUse::kPaths, Tier::kRequired, bytes, {[&device, bytes](std::byte* to) { device.zero(to, bytes); }}};
}

/// The simplest variant of a traversal kernel that the scene allows.
template <template <Levels, typename> typename Kernel, typename Results>
KernelCall simplestCall(const SceneLayout& scene, const TraceJob& job, Results results) {
  const auto callWith = [&]<typename Opacity>(const Opacity& opacity) {
    if (job.top.onlyLink.meshTree != nullptr) return KernelCall(Kernel<Levels::kOne, Opacity>{job, results, opacity});
    return KernelCall(Kernel<Levels::kTwo, Opacity>{job, results, opacity});
  };
  return scene.hasCutouts() ? callWith(AlphaTest{scene.view()}) : callWith(AllOpaque{});
}

}  // namespace

Wavefront::Wavefront(Device& device)
    : device_(device),
      control_(zeroedBlock(device, sizeof(WavefrontControl))),
      parking_(zeroedBlock(device, parkingBytes(device))),
      pool_(device) {}

void Wavefront::restart(uint64_t startedItems) {
  if (!settled()) device_.zero(parking_.data(), parking_.bytes());
  state_ = {};
  state_.startedItems = firstItem_ = startedItems;
  device_.copy(control_.data(), &state_, sizeof(state_));
  nextStep_ = 0;
  rounds_.forgetTimes();
  wholeRounds_ = {};
  cycle_ = {};
}

void Wavefront::renumber(uint64_t startedItems) {
  if (startedItems == state_.startedItems) return;
  firstItem_ += startedItems - state_.startedItems;
  state_.startedItems = startedItems;
  device_.copy(&control_.data<WavefrontControl>()->startedItems, &startedItems, sizeof(startedItems));
}

void Wavefront::prepareCycle(const RenderTarget& target) {
  const decltype(cycleKey_) key{device_.epoch(), target.film.pixels, target.film.firstPixel, target.active.count};
  if (!cycle_.calls.empty() && key == cycleKey_) return;
  std::vector<KernelCall> calls;
  for (uint32_t step = 0; step < kCycleSteps; ++step) calls.push_back(callOf(target, step));
  cycle_ = device_.compile(std::move(calls));
  cycleKey_ = key;
}

double Wavefront::launch(const RenderTarget& target, uint64_t endItem, double allowedMs, bool meter) {
  const uint32_t longestPath =
      target.view.integrator.mostEvents() + 1 + (target.scene.hasEffects() ? kMoreEffectRounds : 0);
  const uint32_t rounds = rounds_.roundsFor(allowedMs, endItem - state_.startedItems, pool_.capacity(), longestPath);
  // These follow what is left of the cycle in hand.
  const uint32_t cycles = (rounds - (nextStep_ == 0 ? 1 : 0)) / 2;
  const bool wasFull = !settled();
  device_.adoptShapes(target.features, callOf(target, nextStep_).kernel);

  auto* control = control_.data<WavefrontControl>();
  device_.enqueue(KernelCall(StartLaunchKernel{control, static_cast<uint64_t>(allowedMs * 1e6), endItem}));
  device_.enqueue(callOf(target, nextStep_, true));
  for (uint32_t step = nextStep_ % kCycleSteps + 1; step < kCycleSteps; ++step) device_.enqueue(callOf(target, step));
  // The device works on those meanwhile.
  if (cycles > 0) prepareCycle(target);
  for (uint32_t cycle = 0; cycle < cycles; ++cycle) {
    if (meter && cycle == cycles / 4) {
      for (uint32_t step = 0; step < kCycleSteps; ++step) device_.enqueue(callOf(target, kCycleSteps + step));
    } else {
      device_.enqueueAll(cycle_);
    }
  }
  const uint64_t roundsBefore = state_.rounds;
  static_assert(sizeof(state_) <= Report::kMostBytes);
  const uint64_t itemsBefore = state_.startedItems;
  const double ms =
      device_.finish({&state_, control, sizeof(state_)}, rounds_.expectedMs(allowedMs, endItem - itemsBefore));

  nextStep_ = state_.clock.haltedStep != kNone ? state_.clock.haltedStep : 0;
  if (!settled() || state_.startedItems < endItem) rounds_.timed(state_.rounds - roundsBefore, ms);
  rounds_.ended(state_.clock.haltedStep != kNone, state_.startedItems - itemsBefore);
  rounds_.counted(newItems(), paths());
  const bool isSteady = wasFull && !meter && state_.startedItems < endItem;
  wholeRounds_ = isSteady ? WholeRounds::of(device_.times().spans(), state_.rounds - roundsBefore) : WholeRounds{};
  return ms;
}

KernelCall Wavefront::callOf(const RenderTarget& target, uint32_t step, bool first) const {
  switch (step % kStages) {
    case kAdvance: return KernelCall(AdvanceKernel{control_.data<WavefrontControl>(), pool_.capacity(), step, first});
    case kGenerate: return generateCallOf(target, step);
    case kShade: return shadeCallOf(target, step);
    default: return traceCallOf(target, step, first);
  }
}

KernelCall Wavefront::generateCallOf(const RenderTarget& target, uint32_t step) const {
  const IntegratorSettings& settings = target.view.integrator;
  const GenerateKernel still{control_.data<WavefrontControl>(),
                             pool_.paths(step / kStages),
                             target.camera,
                             target.active,
                             settings.seed,
                             isUnfiltered(settings.output) ? PixelFilter::kCentre : target.view.filter};
  if (target.cameraPoses.empty()) return KernelCall(still);
  GenerateBlurredKernel blurred{still, static_cast<uint32_t>(target.cameraPoses.size()), {}};
  std::copy(target.cameraPoses.begin(), target.cameraPoses.end(), blurred.poses);
  return KernelCall(blurred);
}

KernelCall Wavefront::shadeCallOf(const RenderTarget& target, uint32_t step) const {
  auto* control = control_.data<WavefrontControl>();
  ShadingJob job{
      .control = control,
      .paths = pool_.paths(step / kStages),
      .hits = pool_.hits(),
      .survivors = pool_.paths(step / kStages + 1),
      .shadows = pool_.shadows(),
      .scene = target.sceneView(),
      .film = target.film,
      .guides = {target.guides, target.camera},
      .settings = target.view.integrator,
      .items = {&control->clock, &control->shadeCursor.value, target.pace.readsHost ? 1 : kRunsPerClaim, step}};
  if (!isLight(job.settings.output))
    return target.scene.hasEffects() ? KernelCall(ShadeEffectDataKernel{job}) : KernelCall(ShadeDataKernel{job});
  if (job.settings.fog.isPresent()) {
    job.guides.guides = nullptr;
    return KernelCall(ShadeEffectsKernel{job, {target.guides, target.camera}});
  }
  if (target.scene.hasEffects()) return KernelCall(ShadeEffectsKernel{job, {}});
  return target.scene.hasLayers() ? KernelCall(ShadeLayeredKernel{job}) : KernelCall(ShadeKernel{job});
}

KernelCall Wavefront::traceCallOf(const RenderTarget& target, uint32_t step, bool first) const {
  auto* control = control_.data<WavefrontControl>();
  const bool shadow = step % kStages == kShadow;
  // A beam tests a dozen shapes in one step, which is too long where looks at the clock must be frequent.
  const bool walksCameraRays = !target.pace.readsHost || target.pace.stepsPerClockCheck >= Pace{}.stepsPerClockCheck;
  const TraceJob job{.top = target.scene.view().top,
                     .rays = shadow ? pool_.shadows().rays : pool_.paths(step / kStages).rays,
                     .rayCount = shadow ? &control->shadowRays.value : &control->paths,
                     .cameraRayCount = walksCameraRays ? &control->newPaths : &control->nothing.value,
                     .cursor = shadow ? &control->shadowCursor.value : &control->pathCursor.value,
                     .clock = &control->clock,
                     .parking = parking_.data<ParkedRay>(),
                     .step = step,
                     .stepsPerClockCheck = target.pace.stepsPerClockCheck,
                     .resuming = first};
  return shadow ? shadowCallOf(target, job) : closestCallOf(target, job);
}

KernelCall Wavefront::closestCallOf(const RenderTarget& target, const TraceJob& job) const {
  const MixedAlphaTest alpha{{target.sceneView()}};
  const bool drawsCost = target.view.integrator.output == Output::kTraversalCost;
  const bool metered = job.step >= kCycleSteps || drawsCost;
  TraversalTally* tally = metered ? &control_.data<WavefrontControl>()->closestTally : nullptr;
  const FilmCosts costs{drawsCost ? target.film : FilmView{}};
  if (target.scene.hasEffects()) {
    const PathsInFlight paths{pool_.paths(job.step / kStages), target.film.order, target.view.integrator.seed};
    return KernelCall(EffectClosestKernel{job, pool_.hits(), alpha, paths, tally, costs});
  }
  if (metered) return KernelCall(MeterClosestKernel{job, pool_.hits(), alpha, tally, costs});
  if (job.top.mixed) return KernelCall(MixedClosestKernel{job, pool_.hits(), alpha});
  if (job.top.compact) return KernelCall(CompactClosestKernel{job, pool_.hits(), alpha.meshes});
  return simplestCall<ClosestHitKernel>(target.scene, job, pool_.hits());
}

KernelCall Wavefront::shadowCallOf(const RenderTarget& target, const TraceJob& job) const {
  const MixedAlphaTest alpha{{target.scene.view()}};
  const bool metered = job.step >= kCycleSteps;
  TraversalTally* tally = metered ? &control_.data<WavefrontControl>()->shadowTally : nullptr;
  const LightArrivals arrivals{pool_.shadows().lights, target.film};
  const bool passesGlass = target.scene.hasGlass() && target.view.integrator.glassShadows;
  GlassTrail* trails = passesGlass ? pool_.glassTrails(job.step / kStages) : nullptr;
  if (target.scene.hasEffectShapes())
    return KernelCall(EffectShadowKernel{job, {{arrivals, trails}}, {alpha, trails}, tally});
  if (passesGlass && metered)
    return KernelCall(MeterShadowGlassKernel{job, {arrivals, trails}, {alpha, trails}, tally});
  if (passesGlass) return KernelCall(TraceShadowGlassKernel{job, {arrivals, trails}, {alpha, trails}, nullptr});
  if (metered) return KernelCall(MeterShadowKernel{job, arrivals, alpha, tally});
  if (job.top.mixed) return KernelCall(MixedShadowKernel{job, arrivals, alpha, nullptr});
  if (job.top.compact) return KernelCall(CompactShadowKernel{job, arrivals, alpha.meshes, nullptr});
  return simplestCall<ShadowKernel>(target.scene, job, arrivals);
}

}  // namespace tessera

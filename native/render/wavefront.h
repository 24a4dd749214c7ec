#pragma once

#include "render/path_pool.h"
#include "render/round_counter.h"
#include "render/view.h"
#include "render/whole_rounds.h"
#include "scene/scene_layout.h"

namespace tessera {

/// How often kernels look at the clock. Reads from the host are so slow that they must look more often.
struct Pace {
  /// 64 take about 0.1 ms on a GPU.
  uint32_t stepsPerClockCheck = 64;
  bool readsHost = false;
};

/// What the wavefront's kernels work on. It may change only with a restart or a renumbering, or with the device's epoch
/// or the film's band.
struct RenderTarget {
  const SceneLayout& scene;
  const View& view;
  const CameraView& camera;
  std::span<const CameraPose> cameraPoses;
  FilmView film;
  ActivePixels active;
  Guide* guides;
  Pace pace;
  Features features;

  SceneView sceneView() const {
    SceneView seen = scene.view();
    seen.effects.sharp = view.sharp;
    return seen;
  }
};

/// Runs rounds of advance, generate, trace, shade and shadow. A launch queues many rounds at once. It may halt at any
/// of their steps, and the next launch goes on from there with the pool still full.
class Wavefront {
 public:
  explicit Wavefront(Device& device);

  PathPool& pool() { return pool_; }
  const PathPool& pool() const { return pool_; }
  /// The counters, and a parking place for each tracing thread.
  void listBlocks(Blocks& list) { list.insert(list.end(), {&control_, &parking_}); }

  /// Drops all paths and counts, and goes on from this work item.
  void restart(uint64_t startedItems = 0);
  /// Calls the next work item by another number, and keeps the counts. Only while settled.
  void renumber(uint64_t startedItems);

  /// Works towards having finished all items before `endItem`, for about `allowedMs` at most. Returns the time taken.
  /// With `meter`, two of its rounds count their work.
  double launch(const RenderTarget& target, uint64_t endItem, double allowedMs, bool meter);

  /// Those that find hits, shade them and trace shadow rays.
  std::array<KernelId, 3> kernelsFor(const RenderTarget& target) const {
    return {callOf(target, kTrace).kernel, callOf(target, kShade).kernel, callOf(target, kShadow).kernel};
  }
  /// Of the last launch. None unless its pool was full throughout, and no round was metered.
  const WholeRounds& wholeRounds() const { return wholeRounds_; }

  /// No path is in flight.
  bool settled() const { return nextStep_ % kStages == kAdvance && state_.survivors.value == 0; }
  /// The control block as the last launch left it.
  const WavefrontControl& state() const { return state_; }
  uint64_t startedItems() const { return state_.startedItems; }
  /// These three count from the restart.
  uint64_t newItems() const { return state_.startedItems - firstItem_; }
  uint64_t paths() const { return state_.earlierPaths + state_.paths; }
  uint64_t shadowRays() const { return state_.earlierShadowRays + state_.shadowRays.value; }

 private:
  enum Stage : uint8_t { kAdvance, kGenerate, kTrace, kShade, kShadow, kStages };
  /// Steps are numbered through two rounds, after which the queues are as they were; and again for metered kernels.
  static constexpr uint32_t kCycleSteps = 2 * kStages;

  KernelCall callOf(const RenderTarget& target, uint32_t step, bool first = false) const;
  KernelCall generateCallOf(const RenderTarget& target, uint32_t step) const;
  KernelCall shadeCallOf(const RenderTarget& target, uint32_t step) const;
  KernelCall traceCallOf(const RenderTarget& target, uint32_t step, bool first) const;
  KernelCall closestCallOf(const RenderTarget& target, const TraceJob& job) const;
  KernelCall shadowCallOf(const RenderTarget& target, const TraceJob& job) const;
  void prepareCycle(const RenderTarget& target);

  Device& device_;
  MovableBlock control_, parking_;
  PathPool pool_;
  RoundCounter rounds_;
  WholeRounds wholeRounds_;
  WavefrontControl state_{};
  uint64_t firstItem_ = 0;
  uint32_t nextStep_ = 0;
  /// Two rounds, and the device's epoch and the film's memory for which they were made.
  KernelSequence cycle_;
  std::tuple<uint64_t, const FilmPixel*, uint32_t, uint32_t> cycleKey_;
};

}  // namespace tessera

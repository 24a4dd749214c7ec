#pragma once

#include "render/path_pool.h"
#include "render/view.h"
#include "scene/scene_layout.h"

namespace tessera {

/// What the wavefront's kernels work on.
struct RenderTarget {
  const SceneLayout& scene;
  const View& view;
  const CameraView& camera;
  const FilmView& film;
};

/// Settings that change the speed and never the image.
struct WavefrontTuning {
  /// 0 takes the device's own figure.
  uint32_t mostPaths = 0;
  /// About 0.1 ms on a GPU.
  uint32_t stepsPerClockCheck = 64;
};

/// Runs rounds of advance, generate, trace, shade and shadow. A launch queues many rounds at once. It may halt at any
/// of their steps, and the next launch goes on from there.
class Wavefront {
 public:
  Wavefront(Device& device, WavefrontTuning tuning);

  /// Drops all paths and counts.
  void restart();
  /// Keeps only the smallest pool, until the next launch sizes it anew. Only while `settled`, or just before a
  /// `restart`. So whatever else is allocated, a launch has room.
  void shrinkPool();
  uint32_t mostPaths() const { return tuning_.mostPaths; }

  /// Works towards having finished all items before `endItem`, for about `allowedMs` at most. Returns the time taken.
  double launch(const RenderTarget& target, uint64_t endItem, double allowedMs);

  /// No path is in flight.
  bool settled() const { return !halted() && state_.survivors.value == 0; }
  uint64_t startedItems() const { return state_.startedItems; }
  uint64_t rays() const { return state_.earlierRays + state_.paths + state_.shadowRays.value; }
  /// By the last launch.
  uint32_t parkedRays() const { return state_.clock.parkedRays; }

 private:
  enum Stage : uint8_t { kAdvance, kGenerate, kTrace, kShade, kShadow, kStages };

  bool halted() const { return state_.clock.haltedStep != kNone; }
  uint32_t roundsFor(const RenderTarget& target, uint64_t endItem) const;
  TraceJob traceJob(const RenderTarget& target, Stage stage, uint64_t round, uint32_t step) const;
  void enqueueStep(const RenderTarget& target, uint64_t endItem, uint32_t step);

  Device& device_;
  WavefrontTuning tuning_;
  DeviceBuffer<WavefrontControl> control_;
  /// The control block as the last launch left it.
  WavefrontControl state_{};
  std::optional<PathPool> pool_;
  bool poolShrunk_ = false;
  /// Counted from the restart.
  uint64_t nextStep_ = 0;
  /// How many rounds a path lasts, as last seen.
  double roundsPerPath_ = 3;
};

}  // namespace tessera

#pragma once

#include <memory>

#include "bench/bench_scene.h"
#include "bench/ray_batch.h"

namespace tessera {

/// Embree's single rays on every core, in its best tree and with its fastest triangle test, which is not watertight.
class EmbreePeer {
 public:
  /// Null unless Embree 3 is installed, and its headers were when this was built.
  static std::unique_ptr<EmbreePeer> open(BenchScene scene);

  virtual ~EmbreePeer() = default;

  /// The batch must be on the CPU device. Returns the time in ms.
  virtual double trace(const RayBatch& batch, bool anyHit) = 0;
};

}  // namespace tessera

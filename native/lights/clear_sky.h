#pragma once

#include "host/host_memory.h"
#include "host/thread_pool.h"
#include "lights/light.h"

namespace tessera {

/// Sky of app/document/scene.ts: sunlight scattered once by air and dust (Nishita et al. 1993).
struct ClearSky {
  static constexpr uint32_t kWidth = 256, kHeight = 128;

  float elevationDegrees = 45, azimuthDegrees = 0, haze = 1;

  bool operator==(const ClearSky&) const = default;

  /// As it arrives at the ground. It is black once it has set.
  Light sun() const;
  /// An environment map of all the rest, with lit grey ground under the horizon.
  HostVector<Vec4> texels(ThreadPool& pool) const;
};

}  // namespace tessera

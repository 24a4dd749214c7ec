#pragma once

#include "host/host_memory.h"
#include "kernel/lights/light_records.h"

namespace tessera {

constexpr uint32_t kBlurredSkyWidth = 128, kBlurredSkyHeight = 64;

/// An environment as a lens far out of focus shows it: blurred by about six degrees, evenly over the sphere.
HostVector<Vec4> blurSky(const SkyImage& sky);

}  // namespace tessera

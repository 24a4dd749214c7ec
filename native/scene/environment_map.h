#pragma once

#include "device/device_buffer.h"
#include "scene/cache_files.h"

namespace tessera {

/// An environment's texels, and the tables that draw directions in proportion to its light.
class EnvironmentMap {
 public:
  EnvironmentMap(Device& device, const TextureFile& file);

  EnvironmentView view(Vec3 color) const {
    return {texels_.data(), cdfs_.data(), cdfs_.data() + rows_ + 1, width_, height_, columns_, rows_, color};
  }

  /// Over the sphere.
  float meanLuminance() const { return meanLuminance_; }
  float peakRadiance() const { return peakRadiance_; }

 private:
  uint32_t width_, height_, columns_, rows_;
  float meanLuminance_ = 0, peakRadiance_ = 0;
  DeviceBuffer<Vec4> texels_;
  DeviceBuffer<float> cdfs_;
};

}  // namespace tessera

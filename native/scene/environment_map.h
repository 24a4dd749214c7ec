#pragma once

#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// An environment's texels, and the tables that draw directions in proportion to its light.
class EnvironmentMap {
 public:
  EnvironmentMap(Device& device, const std::shared_ptr<const TextureFile>& file);

  EnvironmentView view(Vec3 color) const {
    return {texels_.data<Vec4>(),
            cdfs_.data<float>(),
            cdfs_.data<float>() + rows_ + 1,
            width_,
            height_,
            columns_,
            rows_,
            color};
  }
  void listBlocks(Blocks& list) { list.insert(list.end(), {&texels_, &cdfs_}); }

  /// Over the sphere.
  float meanLuminance() const { return meanLuminance_; }
  float peakRadiance() const { return peakRadiance_; }

 private:
  uint32_t width_, height_, columns_, rows_;
  float meanLuminance_ = 0, peakRadiance_ = 0;
  MovableBlock texels_, cdfs_;
};

}  // namespace tessera

#pragma once

#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// An environment's texels, a blurred copy, and the tables that draw directions from it.
class EnvironmentMap {
 public:
  EnvironmentMap(Device& device, const std::shared_ptr<const TextureFile>& file);
  EnvironmentMap(Device& device, uint32_t width, uint32_t height, HostVector<Vec4> texels);

  /// `turn` is the cosine and sine of its rotation.
  EnvironmentView view(Vec3 color, Vec2 turn) const;
  /// Of no map, but one colour all round.
  static EnvironmentView plainView(Vec3 color);
  void listBlocks(Blocks& list) { list.insert(list.end(), {&texels_, &blurred_, &light_.cdfs, &ground_.cdfs}); }

  float peakRadiance() const { return peakRadiance_; }

 private:
  struct Directions {
    MovableBlock cdfs;
    uint32_t columns = 0, rows = 0;
    /// Of what it draws in proportion to, over the sphere.
    float mean = 0;

    DirectionTable view() const { return {cdfs.data<float>(), columns, rows}; }
  };

  void analyse(Device& device, std::span<const Vec4> texels);

  uint32_t width_, height_;
  float mean_ = 0, peakRadiance_ = 0;
  MovableBlock texels_, blurred_;
  Directions light_, ground_;
};

}  // namespace tessera

#pragma once

#include <memory>

#include "memory/movable_block.h"
#include "scene/cache_files.h"

namespace tessera {

/// Each large level is a block of its own, and the small ones share the last.
class DeviceTexture {
 public:
  DeviceTexture(Device& device, const std::shared_ptr<const TextureFile>& file);

  /// `reads` has a counter for each level.
  Texture view(uint64_t* reads) const;
  /// From those counters, and the count of paths shaded meanwhile.
  void noteReads(const uint64_t* reads, double paths);

  const TextureFile& file() const { return *file_; }
  uint32_t levelCount() const { return file_->levelCount(); }
  const MovableBlock& blockOf(uint32_t level) const { return blocks_[blockIndexOf(level)]; }
  void listBlocks(Blocks& list);

 private:
  uint32_t blockIndexOf(uint32_t level) const { return lesser(level, static_cast<uint32_t>(blocks_.size()) - 1); }

  std::shared_ptr<const TextureFile> file_;
  std::vector<MovableBlock> blocks_;
};

}  // namespace tessera

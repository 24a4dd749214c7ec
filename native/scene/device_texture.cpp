#include "scene/device_texture.h"

#include <numeric>

namespace tessera {
namespace {

constexpr size_t kLargeLevelTexels = size_t{128} * 128;

}  // namespace

DeviceTexture::DeviceTexture(Device& device, const std::shared_ptr<const TextureFile>& file) : file_(file) {
  for (uint32_t level = 0; level < levelCount();) {
    const size_t first = file->texelsBefore(level);
    level = file->texelsBefore(level + 1) - first >= kLargeLevelTexels ? level + 1 : levelCount();
    const auto texels = file->texels<uint32_t>().subspan(first, file->texelsBefore(level) - first);
    blocks_.push_back(blockFromFile(device, MemoryUse::kTextures, Tier::kTextures, file, texels));
  }
}

Texture DeviceTexture::view(uint64_t* reads) const {
  Texture texture{
      .levels = {}, .reads = nullptr, .width = file_->width(), .height = file_->height(), .levelCount = levelCount()};
  texture.reads = reads;
  for (uint32_t level = 0; level < levelCount(); ++level) {
    texture.levels[level] =
        blockOf(level).data<uint32_t>() + (file_->texelsBefore(level) - file_->texelsBefore(blockIndexOf(level)));
  }
  return texture;
}

void DeviceTexture::noteReads(const uint64_t* reads, double paths) {
  for (size_t index = 0; index < blocks_.size(); ++index) {
    const size_t end = index + 1 < blocks_.size() ? index + 1 : levelCount();
    blocks_[index].noteReads(std::accumulate(reads + index, reads + end, 0.0) / paths);
  }
}

void DeviceTexture::listBlocks(Blocks& list) {
  for (MovableBlock& block : blocks_) list.push_back(&block);
}

}  // namespace tessera

#pragma once

#include "device/device_buffer.h"
#include "scene/cache_files.h"

namespace tessera {

class DeviceTexture {
 public:
  DeviceTexture(Device& device, const TextureFile& file)
      : texels_(device, MemoryUse::kTextures, file.texels<uint32_t>()),
        view_{{}, file.width(), file.height(), file.levelCount()} {
    for (uint32_t level = 0; level < file.levelCount(); ++level) {
      view_.levels[level] = texels_.data() + file.texelsBefore(level);
    }
  }

  const Texture& view() const { return view_; }

 private:
  DeviceBuffer<uint32_t> texels_;
  Texture view_;
};

}  // namespace tessera

#pragma once

#include "scene/scene_contents.h"

namespace tessera {

struct LargeItem {
  /// texture, mesh or environment.
  const char* kind;
  std::string id;
  size_t deviceBytes = 0, hostBytes = 0;
  /// Of a texture, from the finest level.
  std::vector<bool> levelsOnHost;
};

/// The `count` textures and meshes that take the most memory, the largest first.
std::vector<LargeItem> largestItems(const SceneContents& contents, size_t count);

}  // namespace tessera

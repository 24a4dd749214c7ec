#include "scene/large_items.h"

#include <algorithm>

namespace tessera {

std::vector<LargeItem> largestItems(const SceneContents& contents, size_t count) {
  std::vector<LargeItem> items;
  Blocks blocks;
  const auto add = [&](const char* kind, const std::string& id, auto& owner) -> LargeItem& {
    LargeItem& item = items.emplace_back(LargeItem{kind, id, 0, 0, {}});
    blocks.clear();
    owner.listBlocks(blocks);
    for (const MovableBlock* block : blocks) {
      item.deviceBytes += block->bytesIn(Place::kDevice);
      item.hostBytes += block->bytesIn(Place::kHost);
    }
    return item;
  };
  for (const auto& [id, mesh] : contents.meshes) add("mesh", id, *mesh);
  for (const auto& [id, texture] : contents.textures) {
    LargeItem& item = add("texture", id, *texture);
    for (uint32_t level = 0; level < texture->levelCount(); ++level) {
      item.levelsOnHost.push_back(texture->blockOf(level).isIn(Place::kHost));
    }
  }
  if (contents.environmentMap) add("environment", "", *contents.environmentMap);

  const auto end = items.begin() + static_cast<ptrdiff_t>(std::min(count, items.size()));
  std::partial_sort(items.begin(), end, items.end(), [](const LargeItem& a, const LargeItem& b) {
    return std::forward_as_tuple(b.deviceBytes + b.hostBytes, a.id) <
           std::forward_as_tuple(a.deviceBytes + a.hostBytes, b.id);
  });
  items.erase(end, items.end());
  return items;
}

}  // namespace tessera

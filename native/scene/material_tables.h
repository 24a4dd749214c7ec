#pragma once

#include "scene/scene_contents.h"
#include "scene/table.h"

namespace tessera {

/// The scene's materials as the kernels read them, with their media and the albedo tables that they need.
class MaterialTables {
 public:
  /// Throws if a texture's id leads nowhere.
  MaterialTables(Device& device, const SceneContents& contents, ThreadPool& pool);

  const Material& operator[](size_t index) const { return materials_.items[index]; }
  /// The basic shading kernel cannot render it.
  static bool isLayered(const Material& material);

  /// Neither is unlit, both glow or neither does, and they need the same textures, medium, tables and kernels.
  static bool canReplace(const MaterialRecord& old, const MaterialRecord& next);
  /// Once bound, and if `canReplace`.
  void replace(Device& device, uint32_t index, const MaterialRecord& record);

  void listBlocks(Blocks& list);
  /// `textures` is the device's table of them.
  void bind(Device& device, const Texture* textures, SceneView& view);

 private:
  uint8_t placeOf(const Medium& medium);

  Table<Material> materials_;
  /// For each material and role, an index into the textures, or kNone.
  HostVector<std::array<uint32_t, kTextureRoles>> textures_;
  Table<Medium> media_;
  MovableBlock ggx_, anisotropic_, glass_, sheen_;
};

}  // namespace tessera

#include "scene/material_tables.h"

#include <algorithm>

#include "scene/lobe_albedos.h"

namespace tessera {
namespace {

/// A path keeps a byte for each medium.
constexpr size_t kMostMedia = 256;

bool readsSameTexels(const TextureSlot& a, const TextureSlot& b) {
  const auto keyOf = [](const TextureSlot& slot) {
    return std::tuple(slot.rowU.x, slot.rowU.y, slot.rowU.z, slot.rowV.x, slot.rowV.y, slot.rowV.z, slot.wrapU,
                      slot.wrapV, slot.uvSet, slot.srgb, slot.nearest);
  };
  return keyOf(a) == keyOf(b);
}

}  // namespace

MaterialTables::MaterialTables(Device& device, const SceneContents& contents, ThreadPool& pool) {
  const IndexById textureIndices = indicesOf(contents.textures);
  media_.items.emplace_back();
  for (const auto& [id, record] : contents.materials) {
    Material& material = materials_.items.emplace_back(record.material);
    auto& textures = textures_.emplace_back();
    for (uint32_t role = 0; role < kTextureRoles; ++role) {
      textures[role] =
          record.textures[role].empty() ? kNone : indexOf(textureIndices, record.textures[role], "texture");
      if (textures[role] == kNone) material.maps[role] = {};
    }
    material.packedMetalRoughness = textures[kMetallicMap] == textures[kRoughnessMap] &&
                                    readsSameTexels(material.maps[kMetallicMap], material.maps[kRoughnessMap]);
    MaterialLayers& layers = material.layers;
    if (textures[kBumpMap] == kNone) layers.bumpScale = 0;
    if (layers.unlit) material.emission = {};
    if (layers.solid && layers.transmission + layers.diffuseTransmission > 0)
      layers.medium = placeOf(material.medium());
  }
  materials_.seal(device, MemoryUse::kTextures);
  media_.seal(device, MemoryUse::kTextures);

  const auto blockOf = [&](std::span<const Vec2> table) {
    MovableBlock block = blockFrom(device, MemoryUse::kTextures, Tier::kNodes, table, nullptr);
    block.noteReads(1);
    return block;
  };
  const auto any = [this](auto has) {
    return std::any_of(materials_.items.begin(), materials_.items.end(),
                       [&](const Material& one) { return has(one.layers); });
  };
  ggx_ = blockOf(ggxAlbedos(pool));
  if (any([](const MaterialLayers& layers) { return layers.anisotropy > 0; }))
    anisotropic_ = blockOf(anisotropicAlbedos(pool));
  if (media_.items.size() > 1) glass_ = blockOf(glassAlbedos(pool));
  if (any([](const MaterialLayers& layers) { return largest(layers.sheenColor) > 0; }))
    sheen_ = blockOf(sheenAlbedos(pool));
}

/// Past the limit a solid shares the likest one's place. That shows only on what lies inside it.
uint8_t MaterialTables::placeOf(const Medium& medium) {
  HostVector<Medium>& media = media_.items;
  const auto unlikeness = [&](const Medium& other) {
    return fabsf(other.ior - medium.ior) + length(transmittance(other.absorption) - transmittance(medium.absorption));
  };
  const auto same = std::find_if(media.begin() + 1, media.end(), [&](const Medium& other) {
    return other.ior == medium.ior && largest(absolute(other.absorption - medium.absorption)) == 0;
  });
  if (same != media.end()) return static_cast<uint8_t>(same - media.begin());
  if (media.size() < kMostMedia) {
    media.push_back(medium);
    return static_cast<uint8_t>(media.size() - 1);
  }
  const auto likest = std::min_element(media.begin() + 1, media.end(),
                                       [&](const Medium& a, const Medium& b) { return unlikeness(a) < unlikeness(b); });
  return static_cast<uint8_t>(likest - media.begin());
}

bool MaterialTables::isLayered(const Material& material) {
  const MaterialLayers& layers = material.layers;
  return layers.unlit || layers.bumpScale != 0 ||
         std::max({layers.transmission, layers.diffuseTransmission, layers.clearcoat, largest(layers.sheenColor),
                   layers.iridescence, layers.anisotropy}) > 0;
}

void MaterialTables::listBlocks(Blocks& list) {
  for (MovableBlock* block : {&materials_.block, &media_.block, &ggx_, &anisotropic_, &glass_, &sheen_}) {
    if (block->bytes() > 0) list.push_back(block);
  }
}

void MaterialTables::bind(Device& device, const Texture* textures, SceneView& view) {
  for (size_t material = 0; material < materials_.items.size(); ++material) {
    for (uint32_t role = 0; role < kTextureRoles; ++role) {
      const uint32_t texture = textures_[material][role];
      if (texture != kNone) materials_.items[material].maps[role].texture = textures + texture;
    }
  }
  materials_.write(device);
  media_.write(device);
  view.materials = materials_.data();
  view.media = media_.data();
  view.albedos = {ggx_.data<Vec2>(), anisotropic_.data<Vec2>(), glass_.data<Vec2>(), sheen_.data<Vec2>()};
}

}  // namespace tessera

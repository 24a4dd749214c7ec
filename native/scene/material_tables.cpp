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

/// A material that agrees with its textures and its effects.
Material settled(const MaterialRecord& record, const std::array<uint32_t, kTextureRoles>& textures) {
  Material material = record.material;
  for (uint32_t role = 0; role < kTextureRoles; ++role) {
    if (textures[role] == kNone) material.maps[role] = {};
    if (material.triplanar) material.maps[role].uvSet = 0;
  }
  material.packedMetalRoughness = textures[kMetallicMap] == textures[kRoughnessMap] &&
                                  readsSameTexels(material.maps[kMetallicMap], material.maps[kRoughnessMap]);
  if (textures[kBumpMap] == kNone) material.layers.bumpScale = 0;
  if (material.layers.unlit) material.emission = {};
  material.layers.scatters = record.effects.subsurface > 0;
  if (material.layers.scatters) material.layers.absorption = {};
  return material;
}

}  // namespace

MaterialTables::MaterialTables(Device& device, const SceneContents& contents, ThreadPool& pool) {
  const IndexById textureIndices = indicesOf(contents.textures);
  media_.items.emplace_back();
  for (const auto& [id, record] : contents.materials) {
    auto& textures = textures_.emplace_back();
    for (uint32_t role = 0; role < kTextureRoles; ++role) {
      textures[role] =
          record.textures[role].empty() ? kNone : indexOf(textureIndices, record.textures[role], "texture");
    }
    Material& material = materials_.items.emplace_back(settled(record, textures));
    if (material.layers.hasMedium()) material.layers.medium = placeOf(material.medium());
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

bool MaterialTables::canReplace(const MaterialRecord& old, const MaterialRecord& next) {
  const auto needsOf = [](const Material& material) {
    const MaterialLayers& layers = material.layers;
    const Medium medium = layers.hasMedium() ? material.medium() : Medium{};
    return std::tuple(material.alphaMode, largest(material.emission) > 0, layers.bumpScale != 0,
                      layers.transmission > 0, layers.diffuseTransmission > 0, layers.clearcoat > 0,
                      largest(layers.sheenColor) > 0, layers.iridescence > 0, layers.anisotropy > 0,
                      layers.dispersion > 0, layers.hasMedium(), medium.ior,
                      bitCast<std::array<float, 3>>(medium.absorption));
  };
  return old.textures == next.textures && !old.material.layers.unlit && !next.material.layers.unlit &&
         needsOf(old.material) == needsOf(next.material) &&
         (old.effects.subsurface > 0) == (next.effects.subsurface > 0) && old.effects.glow == next.effects.glow;
}

void MaterialTables::replace(Device& device, uint32_t index, const MaterialRecord& record) {
  Material& held = materials_.items[index];
  Material material = settled(record, textures_[index]);
  material.layers.medium = held.layers.medium;
  for (uint32_t role = 0; role < kTextureRoles; ++role) material.maps[role].texture = held.maps[role].texture;
  held = material;
  materials_.write(device, {&index, 1});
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

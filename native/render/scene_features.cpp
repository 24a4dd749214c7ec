#include "render/scene_features.h"

namespace tessera {
namespace {

void addFeatures(Features& features, const MaterialRecord& record) {
  const MaterialLayers& layers = record.material.layers;
  features.addIf(largest(record.material.emission) > 0, Feature::kEmission);
  features.addIf(layers.unlit, Feature::kUnlit);
  features.addIf(layers.transmission != 0, Feature::kTransmission);
  features.addIf(layers.solid, Feature::kSolids);
  features.addIf(layers.dispersion != 0, Feature::kDispersion);
  features.addIf(layers.diffuseTransmission != 0, Feature::kDiffuseTransmission);
  features.addIf(record.effects.subsurface > 0, Feature::kSubsurface);
  // Light goes under a surface by this lobe.
  features.addIf(record.effects.subsurface > 0, Feature::kDiffuseTransmission);
  features.addIf(layers.clearcoat != 0, Feature::kClearcoat);
  features.addIf(largest(layers.sheenColor) > 0, Feature::kSheen);
  features.addIf(layers.iridescence != 0, Feature::kIridescence);
  features.addIf(layers.anisotropy != 0, Feature::kAnisotropy);
  features.addIf(record.material.triplanar, Feature::kTriplanar);
  for (uint8_t role = 0; role < kTextureRoles; ++role) {
    if (record.textures[role].empty()) continue;
    features.addIf(true, featureOf(static_cast<TextureRole>(role)));
    features.addIf(record.material.maps[role].uvSet != 0, Feature::kOtherUvSets);
  }
}

Feature featureOf(Light::Kind kind) {
  if (kind == Light::Kind::kDirectional) return Feature::kSuns;
  return kind == Light::Kind::kRectangle || kind == Light::Kind::kDisc ? Feature::kFlatLamps : Feature::kRoundLamps;
}

}  // namespace

Features featuresOf(const SceneLayout& layout) {
  const SceneContents& scene = layout.contents();
  Features features;
  features.addIf(layout.isTimed(), Feature::kMotion);
  for (const auto& [id, record] : scene.materials) addFeatures(features, record);
  for (const auto& [id, mesh] : scene.meshes) {
    const MeshFile* file = mesh->meshFile();
    features.addIf(mesh->kind() == GeometryKind::kCloud, Feature::kClouds);
    features.addIf(mesh->kind() == GeometryKind::kStrands, Feature::kStrands);
    features.addIf(mesh->kind() == GeometryKind::kVolume, Feature::kVolumes);
    features.addIf(mesh->hasColors(), Feature::kVertexColors);
    features.addIf(file != nullptr && file->view().tangents != nullptr, Feature::kTangents);
  }
  for (const Light& light : scene.lights) features.addIf(true, featureOf(light.kind));
  features.addIf(scene.environmentMap != nullptr, Feature::kEnvironmentMap);
  // A clear sky brings its sun.
  features.addIf(scene.environment.sky.has_value(), Feature::kSuns);
  return features;
}

Features featuresOf(Features scene, const IntegratorSettings& settings) {
  scene.addIf(settings.ground.present, Feature::kGround);
  scene.addIf(settings.backdrop != Backdrop::kEnvironment, Feature::kBackdrop);
  scene.addIf(settings.fog.isPresent(), Feature::kVolumes);
  return scene;
}

}  // namespace tessera

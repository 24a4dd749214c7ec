#include "addon/scene_from_js.h"

namespace tessera {
namespace {

constexpr std::array<const char*, kTextureRoles> kRoleNames{"baseColor",
                                                            "opacity",
                                                            "metallic",
                                                            "roughness",
                                                            "normal",
                                                            "emissive",
                                                            "specular",
                                                            "specularColor",
                                                            "transmission",
                                                            "diffuseTransmission",
                                                            "diffuseTransmissionColor",
                                                            "clearcoat",
                                                            "clearcoatRoughness",
                                                            "clearcoatNormal",
                                                            "sheenColor",
                                                            "sheenRoughness",
                                                            "iridescence",
                                                            "iridescenceThickness",
                                                            "anisotropy",
                                                            "bump"};

Vec3 readColor(const JsReader& color) { return greater(color.vec3(), splat(0.0F)); }

TextureSlot readSlot(const JsReader& slot) {
  const auto readWrap = [](const JsReader& wrap) { return wrap.choice<Wrap>({"repeat", "clamp", "mirror"}); };
  const auto rows = bitCast<std::array<Vec3, 2>>(slot["transform"].numbers<float, 6>());
  return {.rowU = rows[0],
          .rowV = rows[1],
          .wrapU = readWrap(slot["wrapU"]),
          .wrapV = readWrap(slot["wrapV"]),
          .uvSet = static_cast<uint8_t>(slot["uvSet"].whole(kUvSets - 1)),
          .channel = static_cast<uint8_t>(slot["channel"].whole(3)),
          .srgb = slot["colorSpace"].choice<bool>({"linear", "srgb"}),
          .invert = slot["invert"].flag(),
          .nearest = slot["nearest"].flag()};
}

/// Reads the fields that a material may leave out, within their limits.
struct OptionalFields {
  const JsReader& source;

  void operator()(const char* field, float& value, float low, float high) const {
    value = clamp(source[field].realOr(value), low, high);
  }
  void operator()(const char* field, Vec3& color, float high) const {
    if (source[field].present()) color = lesser(readColor(source[field]), splat(high));
  }
};

MaterialEffects readEffects(const JsReader& source) {
  MaterialEffects effects;
  const OptionalFields read{source};
  read("subsurface", effects.subsurface, 0, 1);
  read("subsurfaceColor", effects.subsurfaceColor, 1);
  read("subsurfaceRadius", effects.subsurfaceRadius, 1e12F);
  read("scatterAnisotropy", effects.anisotropy, -Phase::kMostAnisotropy, Phase::kMostAnisotropy);
  read("melanin", effects.melanin, 0, 1);
  read("melaninRedness", effects.melaninRedness, 0, 1);
  read("radialRoughness", effects.radialRoughness, 0, 1);
  read("cuticleTilt", effects.cuticleTilt, -0.2F, 0.2F);
  read("density", effects.density, 0, 1e6F);
  read("glow", effects.glow, 0, 1e9F);
  read("temperature", effects.temperature, 500, 20000);
  effects.hair = source["hair"].isSet();
  return effects;
}

MaterialLayers readLayers(const JsReader& source) {
  MaterialLayers layers;
  const OptionalFields read{source};
  read("transmission", layers.transmission, 0, 1);
  read("absorption", layers.absorption, 1e18F);
  read("dispersion", layers.dispersion, 0, 100);
  read("diffuseTransmission", layers.diffuseTransmission, 0, 1);
  read("diffuseTransmissionColor", layers.diffuseTransmissionColor, 1);
  read("clearcoat", layers.clearcoat, 0, 1);
  read("clearcoatRoughness", layers.clearcoatRoughness, 0, 1);
  read("clearcoatNormalScale", layers.clearcoatNormalScale, -1e6F, 1e6F);
  read("sheenColor", layers.sheenColor, 1);
  read("sheenRoughness", layers.sheenRoughness, 0, 1);
  read("iridescence", layers.iridescence, 0, 1);
  read("iridescenceIor", layers.iridescenceIor, 0.1F, 50);
  if (const JsReader range = source["iridescenceThickness"]; range.present()) {
    const auto [thinnest, thickest] = range.numbers<float, 2>();
    layers.thinnestFilm = clamp(thinnest, 0.0F, 1e6F);
    layers.thickestFilm = clamp(thickest, 0.0F, 1e6F);
  }
  read("anisotropy", layers.anisotropy, 0, 1);
  layers.anisotropyRotation = std::remainder(source["anisotropyRotation"].realOr(0), 2 * kPi);
  read("bumpScale", layers.bumpScale, -1e6F, 1e6F);
  layers.solid = source["solid"].isSet();
  layers.unlit = source["unlit"].isSet();
  return layers;
}

MaterialRecord readMaterial(const JsReader& source) {
  MaterialRecord record;
  Material& material = record.material;
  material.baseColor = readColor(source["baseColor"]);
  material.opacity = source["opacity"].real();
  material.emission = readColor(source["emission"]);
  material.alphaCutoff = source["alphaCutoff"].real();
  material.specularColor = readColor(source["specularColor"]);
  material.specular = source["specular"].real();
  material.metallic = source["metallic"].real();
  material.roughness = source["roughness"].real();
  material.normalScale = source["normalScale"].real();
  material.ior = greater(source["ior"].real(), 0.0F);
  material.alphaMode = source["alphaMode"].choice<AlphaMode>({"opaque", "mask", "blend"});
  material.doubleSided = source["doubleSided"].flag();
  material.triplanar = source["triplanar"].isSet();
  material.layers = readLayers(source);
  record.effects = readEffects(source);
  for (uint32_t role = 0; role < kTextureRoles; ++role) {
    const JsReader slot = source["textures"][kRoleNames[role]];
    if (!slot.present()) continue;
    record.textures[role] = slot["texture"].text();
    material.maps[role] = readSlot(slot);
  }
  return record;
}

InstanceRecord readInstance(const JsReader& source) {
  const auto transformOf = [](const JsReader& numbers) { return bitCast<Affine>(numbers.numbers<float, 12>()); };
  InstanceRecord record{source["mesh"].text(), source["materials"].texts(), transformOf(source["transform"])};
  source["motion"].forEach([&](const JsReader& key) { record.motion.push_back(transformOf(key)); });
  return record;
}

Light readLight(const JsReader& source) {
  using Kind = Light::Kind;
  Light light{.kind = source["type"].choice<Kind>({"point", "spot", "directional", "rectangle", "disc"}),
              .color = lesser(readColor(source["color"]) * greater(source["intensity"].real(), 0.0F), splat(1e30F))};
  const auto size = [&](const char* field) { return clamp(source[field].real(), 0.0F, kLargestCoordinate); };
  if (light.kind != Kind::kDirectional)
    light.position = clamp(source["position"].vec3(), splat(-kLargestCoordinate), splat(kLargestCoordinate));
  if (light.kind != Kind::kPoint) light.direction = source["direction"].vec3();
  if (light.kind == Kind::kRectangle || light.kind == Kind::kDisc) {
    light.up = source["up"].vec3();
    light.width = size("width");
    light.height = size("height");
    return light;
  }
  light.radius = size(light.kind == Kind::kDirectional ? "angularRadius" : "radius");
  if (light.kind == Kind::kSpot) {
    light.innerAngle = size("innerAngle");
    light.outerAngle = size("outerAngle");
  }
  return light;
}

std::vector<Light> readLights(const JsReader& list) {
  std::vector<Light> lights;
  list.forEach([&](const JsReader& light) {
    if (lights.size() == kMaxLights) throw std::invalid_argument("A scene may have up to 131,072 lights");
    lights.push_back(readLight(light));
  });
  return lights;
}

Environment readEnvironment(const JsReader& source) {
  const JsReader map = source["map"];
  Environment environment{.mapPath = map.present() ? map["file"].text() : "",
                          .color = readColor(source["color"]),
                          .rotationDegrees = source["rotationDegrees"].realOr(0)};
  if (const JsReader sky = source["sky"]; sky.present()) {
    environment.sky = {clamp(sky["elevationDegrees"].real(), -5.0F, 90.0F),
                       std::fmod(sky["azimuthDegrees"].real(), 360.0F), clamp(sky["haze"].real(), 0.0F, 10.0F)};
  }
  return environment;
}

PointStyle readPointStyle(const JsReader& style) {
  return {style["shape"].choice<bool>({"discs", "spheres"}),
          clamp(style["size"].real(), PointStyle::kLeastSize, PointStyle::kMostSize),
          style["colorBy"].choice<PointColoring>({"file", "height", "intensity", "class", "material"}),
          style["showOutliers"].flag()};
}

}  // namespace

MeshRequest readMeshRequest(const JsReader& mesh) {
  MeshRequest request{mesh["file"].text(), GeometryKind::kMesh, mesh["poses"].texts()};
  if (!request.posePaths.empty()) request.kind = GeometryKind::kDeformingMesh;
  if (mesh["volume"].present()) request.kind = GeometryKind::kVolume;
  if (const JsReader strands = mesh["strands"]; strands.present()) {
    request.kind = GeometryKind::kStrands;
    request.widthScale = clamp(strands["widthScale"].realOr(1), 0.01F, 100.0F);
  }
  if (const JsReader cloud = mesh["cloud"]; cloud.present()) {
    request.kind = GeometryKind::kCloud;
    if (cloud["neighbours"].present()) request.neighbours = std::max(cloud["neighbours"].whole(kMostNeighbours), 1U);
  }
  return request;
}

SceneChanges readChanges(const JsReader& changes, const std::map<std::string, PreparedMesh>& prepared) {
  SceneChanges read;
  for (const std::string& id : changes["meshes"].texts()) {
    const auto mesh = prepared.find(id);
    if (mesh == prepared.end()) throw std::invalid_argument("The mesh '" + id + "' has not been prepared");
    read.meshes[id] = &mesh->second;
  }
  changes["textures"].forEach(
      [&](const JsReader& texture) { read.texturePaths[texture["id"].text()] = texture["file"].text(); });
  changes["materials"].forEach(
      [&](const JsReader& material) { read.materials[material["id"].text()] = readMaterial(material); });
  changes["instances"].forEach(
      [&](const JsReader& instance) { read.instances[instance["id"].text()] = readInstance(instance); });
  if (changes["environment"].present()) read.environment = readEnvironment(changes["environment"]);
  if (changes["lights"].present()) read.lights = readLights(changes["lights"]);
  if (changes["pointStyle"].present()) read.pointStyle = readPointStyle(changes["pointStyle"]);
  if (const JsReader remove = changes["remove"]; remove.present()) {
    read.removedMeshes = remove["meshes"].texts();
    read.removedTextures = remove["textures"].texts();
    read.removedMaterials = remove["materials"].texts();
    read.removedInstances = remove["instances"].texts();
  }
  return read;
}

}  // namespace tessera

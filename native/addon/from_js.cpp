#include "addon/from_js.h"

#include <algorithm>

namespace tessera {
namespace {

constexpr std::array<const char*, kTextureRoles> kRoleNames{"baseColor", "opacity",  "metallic", "roughness",
                                                            "normal",    "emissive", "specular", "specularColor"};

Vec3 readColor(const JsReader& color) { return greater(color.vec3(), splat(0.0F)); }

TextureSlot readSlot(const JsReader& slot) {
  const auto readWrap = [](const JsReader& wrap) { return wrap.choice<Wrap>({"repeat", "clamp", "mirror"}); };
  const auto rows = bitCast<std::array<Vec3, 2>>(slot["transform"].numbers<float, 6>());
  return {.rowU = rows[0],
          .rowV = rows[1],
          .wrapU = readWrap(slot["wrapU"]),
          .wrapV = readWrap(slot["wrapV"]),
          .uvSet = static_cast<uint8_t>(slot["uvSet"].whole(1)),
          .channel = static_cast<uint8_t>(slot["channel"].whole(3)),
          .srgb = slot["colorSpace"].choice<bool>({"linear", "srgb"}),
          .invert = slot["invert"].flag(),
          .nearest = slot["nearest"].flag()};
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
  for (uint32_t role = 0; role < kTextureRoles; ++role) {
    const JsReader slot = source["textures"][kRoleNames[role]];
    if (!slot.present()) continue;
    record.textures[role] = slot["texture"].text();
    material.maps[role] = readSlot(slot);
  }
  return record;
}

std::vector<std::string> readIds(const JsReader& list) {
  std::vector<std::string> ids;
  list.forEach([&](const JsReader& id) { ids.push_back(id.text()); });
  return ids;
}

}  // namespace

size_t readBytes(const JsReader& bytes, size_t ifAbsent) {
  return bytes.present() ? static_cast<size_t>(clamp(bytes.number(), 1.0, 0x1p60)) : ifAbsent;
}

Limits readLimits(const JsReader& changes, Limits limits, const DeviceInfo& device) {
  const JsReader budget = changes["budgetBytes"];
  limits.budgetBytes = readBytes(budget, budget.isNull() ? device.defaultBudgetBytes : limits.budgetBytes);
  if (changes["smallPool"].present()) limits.smallPool = changes["smallPool"].flag();
  const JsReader sizes = changes["blockThreads"];
  if (!sizes.present()) return limits;
  limits.blockThreads = {};
  for (const std::string& name : readIds(sizes.keys())) {
    const auto* kernel = std::find_if(kKernelTable.begin(), kKernelTable.end(),
                                      [&](const KernelEntry& entry) { return entry.name == name; });
    if (kernel == kKernelTable.end()) throw std::invalid_argument("There is no kernel named '" + name + "'");
    if (kernel->info.blockThreads == 1)
      throw std::invalid_argument("The kernel " + name + " is one thread, and has no block size");
    const uint32_t threads = sizes[kernel->name].whole();
    requireWholeWarps(name, threads);
    limits.blockThreads[kernel - kKernelTable.begin()] = threads;
  }
  return limits;
}

FilmState readFilmState(const JsReader& state) {
  return {static_cast<uint64_t>(clamp(state["startedItems"].number(), 0.0, 0x1p60)), state["unitsPerRadiance"].real()};
}

View readView(const JsReader& view) {
  const JsReader camera = view["camera"];
  const JsReader orthographicHeight = camera["orthographicHeight"];
  const JsReader room = view["roomForPixels"];
  const bool reference = view["reference"].flag();
  return {.camera = {.position = camera["position"].numbers<double, 3>(),
                     .target = camera["target"].numbers<double, 3>(),
                     .up = camera["up"].numbers<double, 3>(),
                     .fovDegrees = camera["fovDegrees"].number(),
                     .orthographicHeight = orthographicHeight.present() ? orthographicHeight.number() : 0},
          .width = view["width"].whole(),
          .height = view["height"].whole(),
          .integrator = {.seed = view["seed"].whole(),
                         .bounces = view["bounces"].whole(),
                         .output = view["output"].choice<Output>({"beauty", "basecolor", "traversalCost"}),
                         .transparentBackground = view["background"].choice<bool>({"environment", "transparent"}),
                         .regularise = !reference,
                         .smoothShadowEdges = !reference},
          .boxFilter = reference,
          .roomForPixels = room.present() ? room.whole(kMaxImageSide * kMaxImageSide) : 0};
}

SceneChanges readChanges(const JsReader& changes, const std::map<std::string, PreparedMesh>& prepared) {
  SceneChanges read;
  for (const std::string& id : readIds(changes["meshes"])) {
    const auto mesh = prepared.find(id);
    if (mesh == prepared.end()) throw std::invalid_argument("The mesh '" + id + "' has not been prepared");
    read.meshes[id] = &mesh->second;
  }
  changes["textures"].forEach(
      [&](const JsReader& texture) { read.texturePaths[texture["id"].text()] = texture["file"].text(); });
  changes["materials"].forEach(
      [&](const JsReader& material) { read.materials[material["id"].text()] = readMaterial(material); });
  changes["instances"].forEach([&](const JsReader& instance) {
    read.instances[instance["id"].text()] = {instance["mesh"].text(), readIds(instance["materials"]),
                                             bitCast<Affine>(instance["transform"].numbers<float, 12>())};
  });
  if (const JsReader environment = changes["environment"]; environment.present()) {
    const JsReader map = environment["map"];
    read.environment = {map.present() ? map["file"].text() : "", readColor(environment["color"])};
  }
  if (const JsReader remove = changes["remove"]; remove.present()) {
    read.removedMeshes = readIds(remove["meshes"]);
    read.removedTextures = readIds(remove["textures"]);
    read.removedMaterials = readIds(remove["materials"]);
    read.removedInstances = readIds(remove["instances"]);
  }
  return read;
}

}  // namespace tessera

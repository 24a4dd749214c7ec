#include "addon/from_js.h"

#include <algorithm>

namespace tessera {
namespace {

Camera readCamera(const JsReader& camera) {
  const auto length = [&](const char* field) { return camera[field].present() ? camera[field].number() : 0; };
  return {.position = camera["position"].numbers<double, 3>(),
          .target = camera["target"].numbers<double, 3>(),
          .up = camera["up"].numbers<double, 3>(),
          .fovDegrees = camera["fovDegrees"].number(),
          .orthographicHeight = length("orthographicHeight"),
          .apertureRadius = length("apertureRadius"),
          .focusDistance = length("focusDistance"),
          .shift = camera["shift"].present() ? bitCast<Vec2>(camera["shift"].numbers<float, 2>()) : Vec2{}};
}

Fog readFog(const JsReader& fog) {
  const auto height = [&](const char* field) {
    return clamp(fog[field].real(), -kLargestCoordinate, kLargestCoordinate);
  };
  return {clamp(fog["density"].real(), 0.0F, 1e12F), height("bottom"), height("top"), saturate(fog["color"].vec3()),
          clamp(fog["anisotropy"].real(), -Phase::kMostAnisotropy, Phase::kMostAnisotropy)};
}

/// What `reference` rules out.
void readShortcuts(const JsReader& source, View& view) {
  IntegratorSettings& settings = view.integrator;
  settings.regularise = settings.smoothShadowEdges = settings.glassShadows = true;
  settings.fireflyClamp = greater(source["fireflyClamp"].realOr(kLargestFloat), 0.0F);
  if (const JsReader ground = source["ground"]; ground.present())
    settings.ground = {true, ground["height"].real(), saturate(ground["reflection"].real()),
                       saturate(ground["roughness"].real())};
  const JsReader filter = source["pixelFilter"];
  view.filter = filter.present() ? filter.choice<PixelFilter>({"box", "tent", "gaussian"}) : PixelFilter::kTent;
  view.noiseTarget = greater(source["noiseTarget"].realOr(0), 0.0F);
}

}  // namespace

size_t readBytes(const JsReader& bytes, size_t ifAbsent) {
  return bytes.present() ? static_cast<size_t>(clamp(bytes.number(), 1.0, 0x1p60)) : ifAbsent;
}

KernelId kernelNamed(const std::string& name) {
  const auto* kernel = std::find_if(kKernelTable.begin(), kKernelTable.end(),
                                    [&](const KernelEntry& entry) { return entry.name == name; });
  if (kernel == kKernelTable.end()) throw std::invalid_argument("There is no kernel named '" + name + "'");
  return static_cast<KernelId>(kernel - kKernelTable.begin());
}

uint32_t readBlockThreads(KernelId kernel, const JsReader& threads) {
  const KernelEntry& entry = kKernelTable[indexOf(kernel)];
  if (entry.info.blockThreads == 1)
    throw std::invalid_argument(std::string("The kernel ") + entry.name + " is one thread, and has no block size");
  requireWholeWarps(entry.name, threads.whole());
  return threads.whole();
}

Limits readLimits(const JsReader& changes, Limits limits, const DeviceInfo& device) {
  const JsReader budget = changes["budgetBytes"];
  limits.budgetBytes = readBytes(budget, budget.isNull() ? device.defaultBudgetBytes : limits.budgetBytes);
  if (changes["smallPool"].present()) limits.smallPool = changes["smallPool"].flag();
  const JsReader sizes = changes["blockThreads"];
  if (!sizes.present()) return limits;
  limits.blockThreads = {};
  for (const std::string& name : sizes.keys().texts()) {
    const KernelId kernel = kernelNamed(name);
    limits.blockThreads[indexOf(kernel)] = readBlockThreads(kernel, sizes[kKernelTable[indexOf(kernel)].name]);
  }
  return limits;
}

FilmState readFilmState(const JsReader& state) {
  return {static_cast<uint64_t>(clamp(state["startedItems"].number(), 0.0, 0x1p60)), state["unitsPerRadiance"].real()};
}

View readView(const JsReader& source) {
  const JsReader room = source["roomForPixels"];
  View view{
      .camera = readCamera(source["camera"]),
      .width = source["width"].whole(),
      .height = source["height"].whole(),
      .integrator = {.seed = source["seed"].whole(),
                     .bounces = source["bounces"].whole(),
                     .output = source["output"].choice<Output>(
                         {"beauty", "emission", "direct", "indirect", "basecolor", "normal", "depth", "roughness",
                          "metalness", "uv", "objectId", "materialId", "traversalCost", "albedoGuide", "normalGuide"}),
                     .backdrop = source["background"].choice<Backdrop>({"environment", "transparent", "blurred"})},
      .filter = PixelFilter::kBox,
      .previewFilter = source["previewFilter"].isSet(),
      .roomForPixels = room.present() ? room.whole(kMaxImageSide * kMaxImageSide) : 0};
  source["cameraMotion"].forEach([&](const JsReader& camera) { view.cameraMotion.push_back(readCamera(camera)); });
  view.sharp = source["sharp"].isSet();
  if (source["fog"].present()) view.integrator.fog = readFog(source["fog"]);
  if (!source["reference"].flag()) readShortcuts(source, view);
  return view;
}

Display readDisplayRequest(const JsReader& source) {
  if (source.isNumber()) return {source.real()};
  Display display{.exposureStops = source["exposureStops"].real(),
                  .filtered = source["filtered"].isSet(),
                  .showsCounts = source["sampleCounts"].isSet()};
  if (const JsReader transform = source["viewTransform"]; transform.present())
    display.transform = transform.choice<ViewTransform>({"pbrNeutral", "agx", "aces", "srgb"});
  display.showsStops = source["falseColor"].isSet();
  if (const JsReader white = source["whiteBalance"]; white.present()) {
    display.kelvin = white["kelvin"].real();
    display.tint = white["tint"].real();
  }
  if (source["backdrop"].present()) display.backdrop = saturate(source["backdrop"].vec3());
  return display;
}

}  // namespace tessera

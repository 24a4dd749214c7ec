#include "addon/kernel_calls.h"

#include "addon/fields.h"
#include "addon/from_js.h"
#include "device/kernel_builds.h"

namespace tessera {
namespace {

/// A variant is not worth a smaller plan, or a refusal of the next view.
constexpr size_t kLeastSpareBytes = size_t{32} << 20;

}  // namespace

Napi::Value KernelCalls::load(Napi::Env env, Tracer& tracer, const JsReader& request) {
  Device& device = tracer.device();
  if (device.ledger().usedBytes() + kLeastSpareBytes > tracer.residency().usableBytes() ||
      device.ledger().usedBytes(Place::kHost) > 0)
    throw OutOfMemory("The memory budget has no room for a compiled kernel");
  auto image = request["image"].typedArray<uint8_t>(napi_uint8_array);
  const auto variant = std::make_shared<const KernelVariant>(device.loadVariant(
      kernelNamed(request["name"].text()), {request["features"].whole()}, {image.Data(), image.ElementLength()}));
  variants_[variant->id] = variant;
  return Napi::Number::New(env, variant->id);
}

void KernelCalls::shape(Tracer& tracer, const JsReader& name, const JsReader& shape) const {
  const KernelId kernel = kernelNamed(name.text());
  KernelShape wish{nullptr, readBlockThreads(kernel, shape["blockThreads"])};
  if (shape["variant"].present()) {
    const auto found = variants_.find(shape["variant"].whole());
    if (found == variants_.end() || found->second->kernel != kernel)
      throw std::invalid_argument("The kernel " + name.text() + " has no such variant");
    wish.variant = found->second;
  }
  tracer.device().wishShape(kernel, wish);
}

Napi::Value writeSceneKernels(Napi::Env env, Tracer& tracer) {
  const WholeRounds& rounds = tracer.wavefront().wholeRounds();
  const Napi::Array kernels = Napi::Array::New(env);
  for (const KernelId kernel : tracer.sceneKernels()) {
    const KernelEntry& entry = kKernelTable[indexOf(kernel)];
    const KernelResources resources = tracer.device().resourcesOf(kernel).value_or(KernelResources{});
    Fields(env)
        .set("name", entry.name)
        .set("type", entry.type)
        .set("isFused", entry.fused)
        .set("defaultBlockThreads", entry.info.blockThreads)
        .set("variant", resources.variant != nullptr ? std::optional(resources.variant->id) : std::nullopt)
        .set("blockThreads", resources.blockThreads)
        .set("ms", rounds.ms[indexOf(kernel)])
        .appendTo(kernels);
  }
  return Fields(env)
      .set("features", tracer.features().bits)
      .set("rounds", rounds.count)
      .set("kernels", kernels)
      .object();
}

Napi::Value writeVariantSources(Napi::Env env) {
  const Napi::Array names = Napi::Array::New(env);
#define TESSERA_FEATURE(name, enumerator) name,
  for (const char* name : {TESSERA_FEATURE_LIST(TESSERA_FEATURE)}) names.Set(names.Length(), name);
#undef TESSERA_FEATURE
  const VariantSources sources = variantSources();
  return Fields(env)
      .set("version", std::string(sources.version))
      .set("files", std::string(sources.files))
      .set("featureNames", names)
      .object();
}

}  // namespace tessera

#pragma once

#include <map>

#include "addon/js_reader.h"
#include "render/tracer.h"

namespace tessera {

/// `KernelControls` of app/engine/kernels/kernel-controls.ts. It holds the variants that JavaScript knows by number, so
/// it must be cleared before the tracer goes.
class KernelCalls {
 public:
  Napi::Value load(Napi::Env env, Tracer& tracer, const JsReader& request);
  void unload(const JsReader& id) { variants_.erase(id.whole()); }
  void shape(Tracer& tracer, const JsReader& name, const JsReader& shape) const;
  void clear() { variants_.clear(); }

 private:
  std::map<uint32_t, std::shared_ptr<const KernelVariant>> variants_;
};

Napi::Value writeSceneKernels(Napi::Env env, Tracer& tracer);
Napi::Value writeVariantSources(Napi::Env env);

}  // namespace tessera

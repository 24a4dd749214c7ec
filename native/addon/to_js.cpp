#include "addon/to_js.h"

#include "device/kernel_builds.h"

namespace tessera {
namespace {

/// Builds an object field by field.
class Fields {
 public:
  explicit Fields(Napi::Env env) : object_(Napi::Object::New(env)) {}

  template <typename Value>
  Fields& set(const char* name, const Value& value) {
    object_.Set(name, value);
    return *this;
  }
  Napi::Object object() const { return object_; }
  void appendTo(Napi::Array array) const { array.Set(array.Length(), object_); }

 private:
  Napi::Object object_;
};

Napi::Object writeMemory(Napi::Env env, const Ledger& ledger) {
  const Napi::Array uses = Napi::Array::New(env);
  for (size_t use = 0; use < kMemoryUseNames.size(); ++use) {
    Fields(env)
        .set("use", kMemoryUseNames[use])
        .set("deviceBytes", ledger.usedBytes(static_cast<MemoryUse>(use)))
        .set("hostBytes", 0)
        .appendTo(uses);
  }
  // Nothing is placed in host memory: what passes the budget is refused.
  return Fields(env)
      .set("budgetBytes", ledger.budgetBytes())
      .set("deviceBytes", ledger.usedBytes())
      .set("peakDeviceBytes", ledger.peakBytes())
      .set("hostBytes", 0)
      .set("uses", uses)
      .object();
}

Napi::Array writeKernels(Napi::Env env, const Device& device) {
  Napi::Array kernels = Napi::Array::New(env);
  for (size_t index = 0; index < kKernelCount; ++index) {
    const auto kernel = static_cast<KernelId>(index);
    const std::optional<KernelResources> resources = device.resourcesOf(kernel);
    const auto resource = [&](auto field) -> Napi::Value {
      return resources ? Napi::Number::New(env, (*resources).*field) : env.Null();
    };
    Fields(env)
        .set("name", kKernelTable[index].name)
        .set("role", kKernelTable[index].role)
        .set("launches", device.timeOf(kernel).launches)
        .set("ms", device.timeOf(kernel).ms)
        .set("registers", resource(&KernelResources::registers))
        .set("localBytes", resource(&KernelResources::localBytes))
        .set("occupancy", resource(&KernelResources::occupancy))
        .appendTo(kernels);
  }
  return kernels;
}

}  // namespace

Napi::Object writeDeviceInfo(Napi::Env env, const DeviceInfo& info) {
  return Fields(env)
      .set("kind", info.cuda ? "cuda" : "cpu")
      .set("name", info.name)
      .set("reason", info.reason)
      .set("hasWatchdog", info.hasWatchdog)
      .object();
}

Napi::Object writeProgress(Napi::Env env, const Progress& progress) {
  return Fields(env)
      .set("samples", progress.samples)
      .set("samplesStarted", progress.samplesStarted)
      .set("settled", progress.settled)
      .set("done", progress.done)
      .object();
}

Napi::Object writeStats(Napi::Env env, const Tracer& tracer) {
  const LaunchTotals& launches = tracer.launches();
  return Fields(env)
      .set("device", writeDeviceInfo(env, tracer.device().info()))
      .set("samples", tracer.samples())
      .set("seconds", launches.seconds)
      .set("rays", tracer.rays())
      .set("launches", Fields(env)
                           .set("count", launches.count)
                           .set("budgetMs", launches.budgetMs)
                           .set("longestMs", launches.longestMs)
                           .set("parkedRays", launches.parkedRays)
                           .object())
      .set("memory", writeMemory(env, tracer.device().ledger()))
      .set("kernels", writeKernels(env, tracer.device()))
      .object();
}

Napi::Array writeKernelBuilds(Napi::Env env) {
  Napi::Array builds = Napi::Array::New(env);
  for (const KernelBuild& build : kernelBuilds()) {
    Fields(env)
        .set("name", build.name)
        .set("role", build.role)
        .set("arch", build.arch)
        .set("registers", build.registers)
        .set("stackBytes", build.stackBytes)
        .set("spillBytes", build.spillBytes)
        .set("sharedBytes", build.sharedBytes)
        .appendTo(builds);
  }
  return builds;
}

}  // namespace tessera

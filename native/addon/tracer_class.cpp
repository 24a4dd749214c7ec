#include "addon/tracer_class.h"

#include "addon/coded_errors.h"
#include "addon/fields.h"
#include "addon/from_js.h"
#include "addon/kernel_calls.h"
#include "addon/mesh_preparation.h"
#include "addon/scene_from_js.h"
#include "addon/to_js.h"
#include "device/cuda_device.h"

namespace tessera {
namespace {

/// A build may run while the user moves.
constexpr double kShortLaunchMs = 8;

/// `NativeTracer`. Node-API turns a C++ exception into a JavaScript Error with the same message.
class TracerClass final : public Napi::ObjectWrap<TracerClass> {
 public:
  explicit TracerClass(const Napi::CallbackInfo& call) : ObjectWrap(call) {
    const JsReader options(call[0], "options");
    const auto choice = options["device"].choice<DeviceChoice>({"auto", "cuda", "cpu"});
    hostBudgetBytes_ = readBytes(options["hostBudgetBytes"], SIZE_MAX);
    tracer_ = withCodedErrors(call.Env(), [&] {
      return std::make_shared<Tracer>(openDevice(choice, readBytes(options["budgetBytes"], 0)),
                                      Tuning{.hostBudgetBytes = hostBudgetBytes_});
    });
    call.This().As<Napi::Object>().Set("device", writeDeviceInfo(call.Env(), tracer_->device().info()));
  }

  static Napi::Function define(Napi::Env env) {
    return DefineClass(env, "Tracer",
                       {method<&TracerClass::prepareMeshes>("prepareMeshes"),
                        method<&TracerClass::prepareProgress>("prepareProgress"),
                        method<&TracerClass::cancelPrepare>("cancelPrepare"),
                        method<&TracerClass::update>("update"),
                        method<&TracerClass::setView>("setView"),
                        method<&TracerClass::setLimits>("setLimits"),
                        method<&TracerClass::launch>("launch"),
                        method<&TracerClass::readDisplay>("readDisplay"),
                        method<&TracerClass::startDisplay>("startDisplay"),
                        method<&TracerClass::finishDisplay>("finishDisplay"),
                        method<&TracerClass::sceneKernels>("sceneKernels"),
                        method<&TracerClass::loadVariant>("loadVariant"),
                        method<&TracerClass::unloadVariant>("unloadVariant"),
                        method<&TracerClass::shapeKernel>("shapeKernel"),
                        method<&TracerClass::readFilm>("readFilm"),
                        method<&TracerClass::develop>("develop"),
                        method<&TracerClass::readSampleCounts>("readSampleCounts"),
                        method<&TracerClass::filmState>("filmState"),
                        method<&TracerClass::readSums>("readSums"),
                        method<&TracerClass::restoreFilm>("restoreFilm"),
                        method<&TracerClass::writeSums>("writeSums"),
                        method<&TracerClass::stats>("stats"),
                        method<&TracerClass::timeline>("timeline"),
                        method<&TracerClass::driverBytes>("driverBytes"),
                        method<&TracerClass::injectFault>("injectFault"),
                        method<&TracerClass::close>("close")});
  }

 private:
  template <auto Method>
  auto coded(const Napi::CallbackInfo& call) {
    return withCodedErrors(call.Env(), [&] { return (this->*Method)(call); });
  }

  template <auto Method>
  static PropertyDescriptor method(const char* name) {
    return InstanceMethod(name, &TracerClass::coded<Method>);
  }

  Tracer& tracer() const {
    if (!tracer_) throw std::logic_error("The tracer is closed");
    if (launching_) throw std::logic_error("During a launch, only finishDisplay may be called");
    return *tracer_;
  }

  static std::span<uint8_t> bytesOf(Napi::Value value, const char* name) {
    auto bytes = JsReader(value, name).typedArray<uint8_t>(napi_uint8_array);
    return {bytes.Data(), bytes.ElementLength()};
  }

  static std::span<float> floatsOf(Napi::Value value, const char* name) {
    auto floats = JsReader(value, name).typedArray<float>(napi_float32_array);
    return {floats.Data(), floats.ElementLength()};
  }

  Napi::Value prepareMeshes(const Napi::CallbackInfo& call) {
    if (preparation_ && preparation_->running) throw std::logic_error("Other meshes are still being prepared");
    MeshRequests requests;
    JsReader(call[0], "meshes").forEach([&](const JsReader& mesh) {
      requests[mesh["id"].text()] = readMeshRequest(mesh);
    });
    const JsReader launchMs(call[1], "launchMs");
    const double launchBudgetMs = launchMs.present() ? launchMs.number() : kShortLaunchMs;
    if (!(launchBudgetMs >= 0)) throw std::invalid_argument("A launch budget cannot be negative");
    tracer().builds().clear();
    preparation_ = std::make_shared<MeshPreparation>();
    preparation_->tracer = tracer_;
    preparation_->launchMs = std::min(launchBudgetMs, kShortLaunchMs);
    preparation_->availableBytes = std::min(hostBudgetBytes_, availableMemoryBytes());
    return startPreparation(call.Env(), preparation_, std::move(requests));
  }

  Napi::Value prepareProgress(const Napi::CallbackInfo& call) {
    return Napi::Number::New(call.Env(), preparation_ ? preparation_->progress() : 1);
  }

  void cancelPrepare(const Napi::CallbackInfo& /*call*/) {
    if (preparation_) preparation_->job.cancelled = true;
  }

  void update(const Napi::CallbackInfo& call) {
    std::map<std::string, PreparedMesh> none;
    std::map<std::string, PreparedMesh>& prepared = preparation_ ? preparation_->meshes : none;
    const SceneChanges changes = readChanges({call[0], "changes"}, prepared);
    tracer().update(changes);
    for (const auto& [id, mesh] : changes.meshes) prepared.erase(id);
    if (!changes.meshes.empty() && prepared.empty()) tracer().builds().clear();
  }

  void setView(const Napi::CallbackInfo& call) { tracer().setView(readView({call[0], "view"})); }

  void setLimits(const Napi::CallbackInfo& call) {
    tracer().setLimits(readLimits({call[0], "limits"}, tracer().limits(), tracer().device().info()));
  }

  Napi::Value launch(const Napi::CallbackInfo& call) {
    const JsReader request(call[0], "request");
    const double budgetMs = request["budgetMs"].number();
    const uint32_t sampleLimit = request["sampleLimit"].whole();
    Tracer& launched = tracer();
    // What the caller's function throws waits until the launch has ended.
    std::exception_ptr failure;
    if (call[1].IsFunction())
      launched.device().doMeanwhile([&] { failure = callDuringLaunch(call[1].As<Napi::Function>()); });
    const auto withdraw = [](Device* device) { device->doMeanwhile(nullptr); };
    const std::unique_ptr<Device, decltype(withdraw)> offer(&launched.device());
    const Progress progress = launched.launch(budgetMs, sampleLimit);
    if (failure) std::rethrow_exception(failure);
    return writeProgress(call.Env(), progress);
  }

  std::exception_ptr callDuringLaunch(Napi::Function work) {
    std::exception_ptr failure;
    launching_ = true;
    try {
      work.Call({});
    } catch (...) {
      failure = std::current_exception();
    }
    launching_ = false;
    return failure;
  }

  void startDisplay(const Napi::CallbackInfo& call) { tracer().startDisplay(readDisplayRequest({call[0], "display"})); }
  void finishDisplay(const Napi::CallbackInfo& call) {
    (launching_ ? *tracer_ : tracer()).finishDisplay(bytesOf(call[0], "pixels"));
  }

  Napi::Value sceneKernels(const Napi::CallbackInfo& call) { return writeSceneKernels(call.Env(), tracer()); }
  Napi::Value loadVariant(const Napi::CallbackInfo& call) {
    return kernels_.load(call.Env(), tracer(), {call[0], "variant"});
  }
  void unloadVariant(const Napi::CallbackInfo& call) { kernels_.unload({call[0], "variant"}); }
  void shapeKernel(const Napi::CallbackInfo& call) { kernels_.shape(tracer(), {call[0], "name"}, {call[1], "shape"}); }

  void readDisplay(const Napi::CallbackInfo& call) {
    tracer().readDisplay(readDisplayRequest({call[0], "display"}), bytesOf(call[1], "pixels"));
  }

  void develop(const Napi::CallbackInfo& call) {
    tracer().develop(readDisplayRequest({call[0], "display"}), floatsOf(call[1], "linear"), bytesOf(call[2], "pixels"));
  }

  void readFilm(const Napi::CallbackInfo& call) { tracer().readFilm(floatsOf(call[0], "pixels")); }
  void readSampleCounts(const Napi::CallbackInfo& call) { tracer().readCounts(floatsOf(call[0], "counts")); }

  Napi::Value filmState(const Napi::CallbackInfo& call) { return writeFilmState(call.Env(), tracer().filmState()); }

  void readSums(const Napi::CallbackInfo& call) {
    tracer().readSums(JsReader(call[0], "firstPixel").whole(), bytesOf(call[1], "sums"));
  }

  void restoreFilm(const Napi::CallbackInfo& call) { tracer().restoreFilm(readFilmState({call[0], "state"})); }

  void writeSums(const Napi::CallbackInfo& call) {
    tracer().writeSums(JsReader(call[0], "firstPixel").whole(), bytesOf(call[1], "sums"));
  }

  Napi::Value stats(const Napi::CallbackInfo& call) { return writeStats(call.Env(), tracer()); }
  Napi::Value timeline(const Napi::CallbackInfo& call) { return writeTimeline(call.Env(), tracer().device().times()); }

  Napi::Value driverBytes(const Napi::CallbackInfo& call) {
    const std::optional<size_t> bytes = tracer().device().driverBytes();
    return bytes ? Napi::Value::From(call.Env(), *bytes) : call.Env().Null();
  }

  void injectFault(const Napi::CallbackInfo& call) {
    const JsReader fault(call[0], "fault");
    Device& device = tracer().device();
    if (fault["kind"].text() == "memoryTaken") {
      const JsReader left = fault["leftBytes"];
      device.faults().limitMemory(left.present() ? device.ledger().usedBytes() + readBytes(left, 0) : SIZE_MAX);
    } else {
      device.faults().failNextLaunch(
          fault["kind"].choice<Fault>({"timeout", "illegalAddress", "launchFailure", "eccError", "hang"}));
    }
  }

  void close(const Napi::CallbackInfo& call) {
    if (launching_) throw std::logic_error("The tracer cannot be closed during a launch");
    cancelPrepare(call);
    preparation_.reset();
    kernels_.clear();
    tracer_.reset();
  }

  size_t hostBudgetBytes_;
  std::shared_ptr<Tracer> tracer_;
  KernelCalls kernels_;
  bool launching_ = false;
  std::shared_ptr<MeshPreparation> preparation_;
};

Napi::Value listCards(const Napi::CallbackInfo& call) {
  Napi::Array list = Napi::Array::New(call.Env());
  for (const CudaCard& card : cudaCards())
    Fields(call.Env()).set("name", card.name).set("totalBytes", card.totalBytes).appendTo(list);
  return list;
}

void useCard(const Napi::CallbackInfo& call) { useCudaCard(JsReader(call[0], "index").whole()); }

}  // namespace

void exportTracer(Napi::Env env, Napi::Object exports) {
  exports.Set("Tracer", TracerClass::define(env));
  exports.Set("cudaCards", Napi::Function::New(env, listCards));
  exports.Set("useCudaCard", Napi::Function::New(env, useCard));
  exports.Set("kernelBuilds", Napi::Function::New(env, [](const Napi::CallbackInfo& call) -> Napi::Value {
                return writeKernelBuilds(call.Env());
              }));
  exports.Set("variantSources",
              Napi::Function::New(env, [](const Napi::CallbackInfo& call) { return writeVariantSources(call.Env()); }));
}

}  // namespace tessera

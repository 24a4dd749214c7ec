#include "addon/tracer_class.h"

#include "addon/from_js.h"
#include "addon/mesh_preparation.h"
#include "addon/to_js.h"

namespace tessera {
namespace {

/// `NativeTracer`. Node-API turns a C++ exception into a JavaScript Error with the same message.
class TracerClass final : public Napi::ObjectWrap<TracerClass> {
 public:
  explicit TracerClass(const Napi::CallbackInfo& call) : ObjectWrap(call) {
    const JsReader options(call[0], "options");
    const JsReader budget = options["budgetBytes"];
    const auto budgetBytes = static_cast<size_t>(budget.present() ? clamp(budget.number(), 1.0, 0x1p60) : 0);
    tracer_ = std::make_unique<Tracer>(
        openDevice(options["device"].choice<DeviceChoice>({"auto", "cuda", "cpu"}), budgetBytes));
    call.This().As<Napi::Object>().Set("device", writeDeviceInfo(call.Env(), tracer_->device().info()));
  }

  static Napi::Function define(Napi::Env env) {
    return DefineClass(
        env, "Tracer",
        {InstanceMethod<&TracerClass::prepareMeshes>("prepareMeshes"),
         InstanceMethod<&TracerClass::prepareProgress>("prepareProgress"),
         InstanceMethod<&TracerClass::cancelPrepare>("cancelPrepare"), InstanceMethod<&TracerClass::update>("update"),
         InstanceMethod<&TracerClass::setView>("setView"), InstanceMethod<&TracerClass::launch>("launch"),
         InstanceMethod<&TracerClass::readDisplay>("readDisplay"), InstanceMethod<&TracerClass::readFilm>("readFilm"),
         InstanceMethod<&TracerClass::stats>("stats"), InstanceMethod<&TracerClass::close>("close")});
  }

 private:
  Tracer& tracer() const {
    if (!tracer_) throw std::logic_error("The tracer is closed");
    return *tracer_;
  }

  Napi::Value prepareMeshes(const Napi::CallbackInfo& call) {
    if (preparation_ && preparation_->running) throw std::logic_error("Other meshes are still being prepared");
    std::map<std::string, std::string> pathsById;
    JsReader(call[0], "meshes").forEach([&](const JsReader& mesh) {
      pathsById[mesh["id"].text()] = mesh["file"].text();
    });
    preparation_ = std::make_shared<MeshPreparation>();
    return startPreparation(call.Env(), preparation_, std::move(pathsById));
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
  }

  void setView(const Napi::CallbackInfo& call) { tracer().setView(readView({call[0], "view"})); }

  Napi::Value launch(const Napi::CallbackInfo& call) {
    const JsReader request(call[0], "request");
    return writeProgress(call.Env(), tracer().launch(request["budgetMs"].number(), request["sampleLimit"].whole()));
  }

  void readDisplay(const Napi::CallbackInfo& call) {
    auto pixels = JsReader(call[1], "pixels").typedArray<uint8_t>(napi_uint8_array);
    tracer().readDisplay(JsReader(call[0], "exposureStops").real(), {pixels.Data(), pixels.ElementLength()});
  }

  void readFilm(const Napi::CallbackInfo& call) {
    auto pixels = JsReader(call[0], "pixels").typedArray<float>(napi_float32_array);
    tracer().readFilm({pixels.Data(), pixels.ElementLength()});
  }

  Napi::Value stats(const Napi::CallbackInfo& call) { return writeStats(call.Env(), tracer()); }

  void close(const Napi::CallbackInfo& call) {
    cancelPrepare(call);
    preparation_.reset();
    tracer_.reset();
  }

  std::unique_ptr<Tracer> tracer_;
  std::shared_ptr<MeshPreparation> preparation_;
};

}  // namespace

void exportTracer(Napi::Env env, Napi::Object exports) {
  exports.Set("Tracer", TracerClass::define(env));
  exports.Set("kernelBuilds", Napi::Function::New(env, [](const Napi::CallbackInfo& call) -> Napi::Value {
                return writeKernelBuilds(call.Env());
              }));
}

}  // namespace tessera

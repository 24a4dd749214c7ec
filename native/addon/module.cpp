// Built for any x86-64 processor, so that an old one gets a message and not a crash.
#include "addon/tracer_class.h"
#include "os/processor.h"

namespace {

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  if (!tessera::os::hasAvx2()) throw Napi::Error::New(env, "Tessera needs a processor with AVX2, FMA and BMI2");
  tessera::exportTracer(env, exports);
  return exports;
}

}  // namespace

NODE_API_MODULE(tessera, initialise)

// The only file built for any x86-64 processor, so that an old one gets a message and not a crash.
#include "addon/tracer_class.h"

namespace {

Napi::Object initialise(Napi::Env env, Napi::Object exports) {
  if (!__builtin_cpu_supports("avx2") || !__builtin_cpu_supports("fma") || !__builtin_cpu_supports("bmi2")) {
    throw Napi::Error::New(env, "Tessera needs a processor with AVX2, FMA and BMI2");
  }
  tessera::exportTracer(env, exports);
  return exports;
}

}  // namespace

NODE_API_MODULE(tessera, initialise)

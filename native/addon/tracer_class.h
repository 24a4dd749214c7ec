#pragma once

#include <napi.h>

namespace tessera {

/// Adds what `Addon` in app/engine/addon.ts lists.
void exportTracer(Napi::Env env, Napi::Object exports);

}  // namespace tessera

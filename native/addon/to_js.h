// Writes the plain data of app/document/stats.ts and app/engine/addon.ts.
#pragma once

#include <napi.h>

#include "render/tracer.h"

namespace tessera {

Napi::Object writeDeviceInfo(Napi::Env env, const DeviceInfo& info);
Napi::Object writeProgress(Napi::Env env, const Progress& progress);
Napi::Object writeFilmState(Napi::Env env, const FilmState& state);
Napi::Array writeTimeline(Napi::Env env, const KernelTimes& times);
Napi::Object writeStats(Napi::Env env, const Tracer& tracer);
Napi::Array writeKernelBuilds(Napi::Env env);

}  // namespace tessera

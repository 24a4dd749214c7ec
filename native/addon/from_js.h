// Reads the plain data of app/engine/addon.ts.
#pragma once

#include "addon/js_reader.h"
#include "render/tracer.h"

namespace tessera {

size_t readBytes(const JsReader& bytes, size_t ifAbsent);
View readView(const JsReader& source);
Display readDisplayRequest(const JsReader& source);
/// `limits` gives what is left out.
Limits readLimits(const JsReader& changes, Limits limits, const DeviceInfo& device);
FilmState readFilmState(const JsReader& state);
KernelId kernelNamed(const std::string& name);
uint32_t readBlockThreads(KernelId kernel, const JsReader& threads);

}  // namespace tessera

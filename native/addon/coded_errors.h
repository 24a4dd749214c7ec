#pragma once

#include <napi.h>

#include "device/device_errors.h"

namespace tessera {

/// `code` is a TracerErrorCode of app/engine/addon.ts.
inline Napi::Error withCode(Napi::Error error, const char* code) {
  error.Set("code", code);
  return error;
}

/// Runs `action`, and gives what it throws the code by which JavaScript tells a refusal from a fault.
template <typename Action>
auto withCodedErrors(Napi::Env env, Action action) {
  try {
    return action();
  } catch (const OutOfMemory& refusal) {
    throw withCode(Napi::Error::New(env, refusal.what()), "overBudget");
  } catch (const DeviceFault& fault) {
    throw withCode(Napi::Error::New(env, fault.what()), fault.timeout ? "timeout" : "deviceFault");
  }
}

}  // namespace tessera

#include "device/driver_memory.h"

#include <array>

#include "device/cuda_check.h"
#include "os/os.h"

namespace tessera {
namespace {

/// nvmlMemory_t.
struct NvmlMemory {
  unsigned long long total, free, used;
};

/// Calls an NVML function by name, since the library comes with the driver and not with the build.
template <typename... Arguments>
bool callNvml(const char* name, Arguments... arguments) {
  static void* const library = os::loadLibrary(os::kIsWindows ? "nvml.dll" : "libnvidia-ml.so.1");
  return os::callSucceeds(library, name, arguments...);
}

}  // namespace

std::optional<size_t> driverUsedBytes(int cudaDevice) {
  static const bool started = callNvml("nvmlInit_v2");
  std::array<char, 32> busId{};
  checkCuda(cudaDeviceGetPCIBusId(busId.data(), busId.size(), cudaDevice), "name the GPU's bus");
  void* handle = nullptr;
  NvmlMemory memory{};
  if (started && callNvml("nvmlDeviceGetHandleByPciBusId_v2", busId.data(), &handle) &&
      callNvml("nvmlDeviceGetMemoryInfo", handle, &memory)) {
    return memory.used;
  }
  return std::nullopt;
}

}  // namespace tessera

#include "device/device.h"

#include "device/cpu_device.h"
#include "device/cuda_device.h"

namespace tessera {

#ifndef TESSERA_WITH_CUDA
std::unique_ptr<Device> openCudaDevice(size_t /*budgetBytes*/) {
  throw CudaUnavailable("this build has no CUDA kernels, since it was made without nvcc");
}
#endif

std::unique_ptr<Device> openDevice(DeviceChoice choice, size_t budgetBytes) {
  if (choice == DeviceChoice::kCpu) return openCpuDevice(budgetBytes, "the CPU was asked for");
  try {
    return openCudaDevice(budgetBytes);
  } catch (const CudaUnavailable& unavailable) {
    if (choice == DeviceChoice::kCuda) throw CudaUnavailable(std::string("CUDA cannot be used: ") + unavailable.what());
    return openCpuDevice(budgetBytes, unavailable.what());
  }
}

}  // namespace tessera

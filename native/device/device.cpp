#include "device/device.h"

#include <algorithm>
#include <utility>

#include "device/cpu_device.h"
#include "device/cuda_device.h"

namespace tessera {
namespace {

std::unique_ptr<Device> openChosen(DeviceChoice choice) {
  if (choice == DeviceChoice::kCpu) return openCpuDevice("the CPU was asked for");
  try {
    return openCudaDevice();
  } catch (const CudaUnavailable& unavailable) {
    if (choice == DeviceChoice::kCuda) throw CudaUnavailable(std::string("CUDA cannot be used: ") + unavailable.what());
    return openCpuDevice(unavailable.what());
  }
}

}  // namespace

void* Device::allocate(Place place, size_t bytes) {
  using Limit = OutOfDeviceMemory::Limit;
  faults_.throwIfStruck();
  ++epoch_;
  if (place == Place::kHost) {
    void* block = tryAllocate(place, bytes);
    if (block == nullptr) throw outOfMainMemory(bytes);
    return block;
  }
  void* block = ledger_.usedBytes() <= faults_.memoryBytes() ? tryAllocate(place, bytes) : nullptr;
  const size_t neededBytes = ledger_.usedBytes();
  if (block == nullptr) {
    throw OutOfDeviceMemory(Limit::kOtherPrograms, neededBytes,
                            std::min(faults_.memoryBytes(), neededBytes - bytes + freeBytes()));
  }
  // The driver's rounding is known only now.
  if (neededBytes > ledger_.budgetBytes()) {
    free(place, block, bytes);
    throw OutOfDeviceMemory(Limit::kBudget, neededBytes, ledger_.budgetBytes());
  }
  ledger_.notePeak();
  return block;
}

void Device::release(Place place, void* block, size_t bytes) noexcept {
  ++epoch_;
  free(place, block, bytes);
}

size_t Device::reachableBytes() const { return std::min(faults_.memoryBytes(), ledger_.usedBytes() + freeBytes()); }

void Device::copy(void* to, const void* from, size_t bytes) {
  faults_.throwIfStruck();
  if (bytes > 0) transfer(to, from, bytes);
}

std::byte* Device::readBackRoom(size_t bytes) {
  if (readBackRoom_.size() < bytes) readBackRoom_.resize(bytes);
  return readBackRoom_.data();
}

KernelVariant Device::loadVariant(KernelId /*kernel*/, Features /*features*/, std::span<const uint8_t> /*image*/) {
  throw std::invalid_argument("The CPU runs only its precompiled kernels");
}

void Device::setBlockSizes(const BlockSizes& sizes) {
  if (sizes != blockSizes_) ++epoch_;
  blockSizes_ = sizes;
}

void Device::enqueueAll(const KernelSequence& sequence) {
  for (const KernelCall& call : sequence.calls) enqueue(call);
}

double Device::finish(const Report& report, double expectedMs) {
  if (meanwhile_) std::exchange(meanwhile_, nullptr)();
  const double ms = wait(report, expectedMs);
  faults_.launchEnded();
  return ms;
}

#ifndef TESSERA_WITH_CUDA
constexpr const char* kNoKernels = "this build has no CUDA kernels, since it was made without nvcc";

std::vector<CudaCard> cudaCards() { throw CudaUnavailable(kNoKernels); }
void useCudaCard(uint32_t /*index*/) { throw CudaUnavailable(kNoKernels); }
std::unique_ptr<Device> openCudaDevice() { throw CudaUnavailable(kNoKernels); }
#endif

std::unique_ptr<Device> openDevice(DeviceChoice choice, size_t budgetBytes) {
  std::unique_ptr<Device> device = openChosen(choice);
  device->ledger().setBudget(budgetBytes > 0 ? budgetBytes : device->info().defaultBudgetBytes);
  return device;
}

}  // namespace tessera

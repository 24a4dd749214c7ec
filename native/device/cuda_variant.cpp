#include "device/cuda_variant.h"

#include "device/cuda_context.h"

namespace tessera {
namespace {

/// These errors do not last. One that does is met again by the next launch.
void requireLoaded(cudaError_t result) {
  if (result == cudaSuccess) return;
  cudaGetLastError();
  throw std::invalid_argument(std::string("The driver refused a compiled kernel: ") + cudaGetErrorString(result));
}

}  // namespace

void loadCudaVariant(KernelVariant& variant, std::span<const uint8_t> image) {
  cudaLibrary_t loaded = nullptr;
  requireLoaded(cudaLibraryLoadData(&loaded, image.data(), nullptr, nullptr, 0, nullptr, nullptr, 0));
  const std::shared_ptr<CUlib_st> library(loaded, cudaLibraryUnload);
  cudaKernel_t entry = nullptr;
  requireLoaded(cudaLibraryGetKernel(&entry, loaded, "tessera_variant"));
  cudaFuncAttributes attributes{};
  requireLoaded(cudaFuncGetAttributes(&attributes, entry));
  variant.needs = needsOf(attributes);
  if (variant.needs.localBytes > 0) throw std::invalid_argument("A compiled kernel has a stack frame");
  variant.entry = {library, entry};
}

}  // namespace tessera

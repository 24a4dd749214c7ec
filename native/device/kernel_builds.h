#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

namespace tessera {

/// What the CUDA assembler reported of one kernel, for one architecture.
struct KernelBuild {
  const char* role;
  const char* name;
  const char* arch;
  uint32_t registers, stackBytes, spillBytes, sharedBytes;
};

/// The product's kernels and the benchmark's baselines. Empty in a build without nvcc.
std::vector<KernelBuild> kernelBuilds();

/// What tessera-compile needs to make a variant. Both are empty in a build without nvcc.
struct VariantSources {
  /// Of the compiler that made the precompiled kernels, such as 13.0. Another might round differently.
  std::string_view version;
  std::string_view files;
};

VariantSources variantSources();

}  // namespace tessera

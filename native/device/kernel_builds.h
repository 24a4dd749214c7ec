#pragma once

#include <cstdint>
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

}  // namespace tessera

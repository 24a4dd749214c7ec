// Compiled with no product fused, as the effect kernels are.
#include "tests/effect_brute_force.h"

namespace tessera {

extern "C" __global__ void tessera_test_effectBruteForce(const EffectBruteForce job) {
  const uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < job.rayCount) job.trace(index);
}

const void* EffectBruteForce::cudaEntry() { return reinterpret_cast<const void*>(&tessera_test_effectBruteForce); }

}  // namespace tessera

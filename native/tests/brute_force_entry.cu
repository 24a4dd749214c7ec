#include "tests/brute_force.h"

namespace tessera {

extern "C" __global__ void tessera_test_bruteForce(const BruteForce job) {
  const uint32_t index = blockIdx.x * blockDim.x + threadIdx.x;
  if (index < job.rayCount) job.trace(index);
}

const void* BruteForce::cudaEntry() { return reinterpret_cast<const void*>(&tessera_test_bruteForce); }

}  // namespace tessera

#pragma once

#include <cstdint>

namespace tessera {

/// How a kernel wants to be launched. A kernel is a struct of its arguments, with this as `kInfo` and a
/// `run(Thread)`. It gets as many threads as the device holds at once, and shares its work out among them.
struct KernelInfo {
  /// 1 means a single thread in all. Any other is a default: the kernel works with any whole number of warps.
  uint32_t blockThreads;
  /// The compiler keeps to the registers that let this many threads share a multiprocessor.
  uint32_t residentThreads;

  /// A multiprocessor has 65,536 registers, and a thread gets them in eights.
  constexpr uint32_t mostRegisters() const { return residentThreads > 256 ? 65536 / residentThreads / 8 * 8 : 255; }
};

}  // namespace tessera

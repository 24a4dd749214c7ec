#pragma once

#include <xmmintrin.h>

namespace tessera {

/// Treats denormal numbers as zero while it lives, as the GPU's kernels do.
class FlushDenormals {
 public:
  FlushDenormals() { _mm_setcsr(saved_ | kFlushAndReadAsZero); }
  ~FlushDenormals() { _mm_setcsr(saved_); }
  FlushDenormals(const FlushDenormals&) = delete;
  FlushDenormals& operator=(const FlushDenormals&) = delete;

 private:
  static constexpr unsigned kFlushAndReadAsZero = 0x8040;
  unsigned saved_ = _mm_getcsr();
};

}  // namespace tessera

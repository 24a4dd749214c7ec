// AddressSanitizer knows only where the heap's blocks end. So in its build nothing is mapped, and the gaps between
// arrays that share a block are marked.
#pragma once

#include <cstddef>

#ifdef __SANITIZE_ADDRESS__
#include <sanitizer/asan_interface.h>
#endif

namespace tessera {

#ifdef __SANITIZE_ADDRESS__
constexpr bool kChecksAddresses = true;
/// Holds until the block around it is freed.
inline void forbidAccess(const void* gap, size_t bytes) { __asan_poison_memory_region(gap, bytes); }
#else
constexpr bool kChecksAddresses = false;
inline void forbidAccess(const void* /*gap*/, size_t /*bytes*/) {}
#endif

}  // namespace tessera

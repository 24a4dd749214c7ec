// Large blocks come straight from the system: inside Electron, a large `new` ends the process instead of throwing.
#pragma once

#include <cstddef>
#include <span>
#include <stdexcept>
#include <string>
#include <vector>

namespace tessera {

/// A refusal whose message gives the figure needed.
class OutOfMemory : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

template <typename T>
constexpr T roundUp(T count, T unit) {
  return (count + unit - 1) / unit * unit;
}

/// Aligned to 64 bytes. Throws OutOfMemory when the machine has no such block.
void* allocateHost(size_t bytes);
void releaseHost(void* block, size_t bytes) noexcept;

/// How much more this process can take without swapping, less a margin for the rest of the system.
size_t availableMemoryBytes();
/// For an allocation of `bytes` that has failed.
OutOfMemory outOfMainMemory(size_t bytes);
/// Throws OutOfMemory if `neededBytes` is more than `limitBytes`. `purpose` completes "is needed ...".
void requireMainMemory(size_t neededBytes, size_t limitBytes, const char* purpose);

/// For messages, such as "12.5 MB".
std::string formatMegabytes(size_t bytes);
/// Rounded up to whole megabytes, so that the figure given is enough.
std::string formatNeededMegabytes(size_t bytes);

template <typename T>
struct HostAllocator {
  using value_type = T;  // NOLINT(readability-identifier-naming): the standard's name.

  HostAllocator() = default;
  template <typename Other>
  explicit HostAllocator(const HostAllocator<Other>& /*other*/) {}

  T* allocate(size_t count) { return static_cast<T*>(allocateHost(count * sizeof(T))); }
  void deallocate(T* block, size_t count) noexcept { releaseHost(block, count * sizeof(T)); }
  bool operator==(const HostAllocator&) const = default;
};

/// For anything that grows with the scene.
template <typename T>
using HostVector = std::vector<T, HostAllocator<T>>;

template <typename T>
struct UnfilledAllocator : HostAllocator<T> {
  using HostAllocator<T>::HostAllocator;

  void construct(T* item) { new (item) T; }
};

/// A HostVector whose new items hold anything. So the threads that fill a large one share the cost of its pages.
template <typename T>
using UnfilledVector = std::vector<T, UnfilledAllocator<T>>;

}  // namespace tessera

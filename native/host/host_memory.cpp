#include "host/host_memory.h"

#include <iomanip>
#include <new>
#include <sstream>

#include "host/address_sanitizer.h"
#include "os/os.h"

namespace tessera {
namespace {
constexpr std::align_val_t kAlignment{64};

bool isFromHeap(size_t bytes) { return kChecksAddresses || bytes < 1U << 20; }
}  // namespace

void* allocateHost(size_t bytes) {
  if (isFromHeap(bytes)) return operator new(bytes, kAlignment);
  void* block = os::allocatePages(bytes);
  if (block == nullptr) throw outOfMainMemory(bytes);
  return block;
}

void releaseHost(void* block, size_t bytes) noexcept {
  if (isFromHeap(bytes)) {
    operator delete(block, kAlignment);
  } else {
    os::releasePages(block, bytes);
  }
}

size_t availableMemoryBytes() {
  const std::optional<size_t> unusedBytes = os::unusedMemoryBytes();
  return unusedBytes ? *unusedBytes / 10 * 9 : os::physicalMemoryBytes() / 2;
}

OutOfMemory outOfMainMemory(size_t bytes) {
  return OutOfMemory{"Out of main memory: " + formatNeededMegabytes(bytes) + " more is needed"};
}

void requireMainMemory(size_t neededBytes, size_t limitBytes, const char* purpose) {
  if (neededBytes <= limitBytes) return;
  throw OutOfMemory("Too large for main memory: " + formatNeededMegabytes(neededBytes) + " is needed " + purpose +
                    ", and " + formatMegabytes(limitBytes) + " is available");
}

std::string formatNeededMegabytes(size_t bytes) {
  return std::to_string(roundUp(bytes, size_t{1} << 20) >> 20) + " MB";
}

std::string formatMegabytes(size_t bytes) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << static_cast<double>(bytes) / (1U << 20) << " MB";
  return text.str();
}

}  // namespace tessera

#include "host/host_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <fstream>
#include <iomanip>
#include <new>
#include <sstream>
#include <system_error>

namespace tessera {
namespace {
constexpr size_t kLargeBlockBytes = 1U << 20;
constexpr std::align_val_t kAlignment{64};
/// Linux lets a process have about 65,000 mappings, and a scene may have more meshes than that.
constexpr size_t kLeastMappedBytes = 1U << 18;

/// Returns MAP_FAILED if the file cannot be read, as mmap does.
void* readWhole(int descriptor, size_t bytes) {
  void* copy = allocateHost(bytes);
  if (pread(descriptor, copy, bytes, 0) == static_cast<ssize_t>(bytes)) return copy;
  releaseHost(copy, bytes);
  return MAP_FAILED;
}
}  // namespace

void* allocateHost(size_t bytes) {
  if (bytes < kLargeBlockBytes) return operator new(bytes, kAlignment);
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) throw outOfMainMemory(bytes);
  madvise(block, bytes, MADV_HUGEPAGE);  // Only a hint: trees and textures are read all over.
  return block;
}

void releaseHost(void* block, size_t bytes) noexcept {
  if (bytes < kLargeBlockBytes) {
    operator delete(block, kAlignment);
  } else {
    munmap(block, bytes);
  }
}

size_t physicalMemoryBytes() { return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

size_t availableMemoryBytes() {
  std::ifstream figures("/proc/meminfo");
  size_t kibibytes = 0;
  for (std::string word; figures >> word;) {
    if (word == "MemAvailable:" && figures >> kibibytes) return kibibytes * 1024 / 10 * 9;
  }
  return physicalMemoryBytes() / 2;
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

MappedFile::MappedFile(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), "Cannot open " + path);
  size_ = lseek(descriptor, 0, SEEK_END);
  data_ = size_ < kLeastMappedBytes ? readWhole(descriptor, size_)
                                    : mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int error = errno;
  close(descriptor);
  if (data_ == MAP_FAILED) throw std::system_error(error, std::generic_category(), "Cannot map " + path);
}

void MappedFile::dropPages() const {
  if (size_ >= kLeastMappedBytes) madvise(data_, size_, MADV_DONTNEED);
}

MappedFile::~MappedFile() {
  if (size_ < kLeastMappedBytes) {
    releaseHost(data_, size_);
  } else {
    munmap(data_, size_);
  }
}

}  // namespace tessera

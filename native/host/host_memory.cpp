#include "host/host_memory.h"

#include <fcntl.h>
#include <sys/mman.h>
#include <unistd.h>

#include <cerrno>
#include <iomanip>
#include <new>
#include <sstream>
#include <system_error>

namespace tessera {
namespace {
constexpr size_t kLargeBlockBytes = 1U << 20;
constexpr std::align_val_t kAlignment{64};
}  // namespace

void* allocateHost(size_t bytes) {
  if (bytes < kLargeBlockBytes) return operator new(bytes, kAlignment);
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED)
    throw std::runtime_error("Out of main memory: " + formatMegabytes(bytes) + " more is needed");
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

std::string formatMegabytes(size_t bytes) {
  std::ostringstream text;
  text << std::fixed << std::setprecision(1) << static_cast<double>(bytes) / (1U << 20) << " MB";
  return text.str();
}

MappedFile::MappedFile(const std::string& path) {
  const int descriptor = open(path.c_str(), O_RDONLY | O_CLOEXEC);
  if (descriptor < 0) throw std::system_error(errno, std::generic_category(), "Cannot open " + path);
  size_ = lseek(descriptor, 0, SEEK_END);
  if (size_ > 0) data_ = mmap(nullptr, size_, PROT_READ, MAP_PRIVATE, descriptor, 0);
  const int error = errno;
  close(descriptor);
  if (data_ == MAP_FAILED) throw std::system_error(error, std::generic_category(), "Cannot map " + path);
}

MappedFile::~MappedFile() {
  if (data_ != nullptr) munmap(data_, size_);
}

}  // namespace tessera

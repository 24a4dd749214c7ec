#ifndef _WIN32

#include <dlfcn.h>
#include <fcntl.h>
#include <sched.h>
#include <sys/mman.h>
#include <sys/prctl.h>
#include <sys/resource.h>
#include <unistd.h>

#include <cerrno>
#include <csignal>
#include <filesystem>
#include <fstream>
#include <system_error>
#include <thread>
#include <utility>

#include "os/os.h"

namespace tessera::os {
namespace {

[[noreturn]] void throwLastError(const char* verb, const std::string& path) {
  const int error = errno;
  throw std::system_error(error, std::generic_category(), std::string("Cannot ") + verb + " " + path);
}

}  // namespace

uint32_t usableCores() {
  cpu_set_t cores;
  return sched_getaffinity(0, sizeof(cores), &cores) == 0 ? CPU_COUNT(&cores) : std::thread::hardware_concurrency();
}

size_t physicalMemoryBytes() { return static_cast<size_t>(sysconf(_SC_PHYS_PAGES)) * sysconf(_SC_PAGESIZE); }

std::optional<size_t> unusedMemoryBytes() {
  std::ifstream figures("/proc/meminfo");
  size_t kibibytes = 0;
  for (std::string word; figures >> word;) {
    if (word == "MemAvailable:" && figures >> kibibytes) return kibibytes * 1024;
  }
  return std::nullopt;
}

void* allocatePages(size_t bytes) noexcept {
  void* block = mmap(nullptr, bytes, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
  if (block == MAP_FAILED) return nullptr;
  madvise(block, bytes, MADV_HUGEPAGE);  // Only a hint: trees and textures are read all over.
  return block;
}

void releasePages(void* block, size_t bytes) noexcept { munmap(block, bytes); }

File::File(std::string path) : path_(std::move(path)), handle_(open(path_.c_str(), O_RDONLY | O_CLOEXEC)) {
  if (handle_ < 0) throwLastError("open", path_);
}

File::~File() { close(static_cast<int>(handle_)); }

size_t File::size() const {
  const off_t end = lseek(static_cast<int>(handle_), 0, SEEK_END);
  if (end < 0) throwLastError("read", path_);
  return end;
}

void File::read(void* to, size_t bytes) const {
  errno = EIO;  // A short read sets none.
  if (pread(static_cast<int>(handle_), to, bytes, 0) != static_cast<ssize_t>(bytes)) throwLastError("read", path_);
}

void* File::map(size_t bytes) const {
  void* mapping = mmap(nullptr, bytes, PROT_READ, MAP_PRIVATE, static_cast<int>(handle_), 0);
  if (mapping == MAP_FAILED) throwLastError("map", path_);
  return mapping;
}

void unmap(void* mapping, size_t bytes) noexcept { munmap(mapping, bytes); }

void dropPages(void* mapping, size_t bytes) noexcept { madvise(mapping, bytes, MADV_DONTNEED); }

std::string createTemporaryFile() {
  std::string path = std::filesystem::temp_directory_path() / "tessera-XXXXXX";
  const int descriptor = mkstemp(path.data());
  if (descriptor < 0) throwLastError("create", path);
  close(descriptor);
  return path;
}

void* loadLibrary(const std::string& file) { return dlopen(file.c_str(), RTLD_NOW); }

void unloadLibrary(void* library) { dlclose(library); }

void* findSymbol(void* library, const char* name) { return library != nullptr ? dlsym(library, name) : nullptr; }

void serveParent() { prctl(PR_SET_PDEATHSIG, SIGKILL); }

void lowerPriority(Priority priority) { setpriority(PRIO_PROCESS, 0, priority == Priority::kLow ? 10 : 19); }

void crashQuietly() {
  const rlimit noCore{};
  setrlimit(RLIMIT_CORE, &noCore);
}

std::FILE* reserveStandardOutput() {
  const int piped = dup(STDOUT_FILENO);
  return piped < 0 || dup2(STDERR_FILENO, STDOUT_FILENO) < 0 ? nullptr : fdopen(piped, "w");
}

void writeToParent(int descriptor, std::string_view bytes) {
  dprintf(descriptor, "%.*s", static_cast<int>(bytes.size()), bytes.data());
}

}  // namespace tessera::os

#endif

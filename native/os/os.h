// All that the native code asks of the operating system. linux.cpp and windows.cpp each give the whole of it.
// Paths are UTF-8. Nothing here needs more than any x86-64 processor has.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstdio>
#include <optional>
#include <string>
#include <string_view>

namespace tessera::os {

#ifdef _WIN32
constexpr bool kIsWindows = true;
#else
constexpr bool kIsWindows = false;
#endif

/// The cores that this process may run on.
uint32_t usableCores();
size_t physicalMemoryBytes();
/// What programs can still take without swapping, if the system tells.
std::optional<size_t> unusedMemoryBytes();

/// Whole pages, past the heap. Null if there are not so many.
void* allocatePages(size_t bytes) noexcept;
void releasePages(void* block, size_t bytes) noexcept;

/// Open for reading. Failures throw std::system_error.
class File {
 public:
  explicit File(std::string path);
  ~File();
  File(const File&) = delete;
  File& operator=(const File&) = delete;

  size_t size() const;
  /// Copies its first `bytes`, which must be under 2 GB.
  void read(void* to, size_t bytes) const;
  /// Maps its first `bytes` until `unmap`, which may come after this is closed.
  void* map(size_t bytes) const;

 private:
  std::string path_;
  intptr_t handle_;
};

void unmap(void* mapping, size_t bytes) noexcept;
/// Takes a mapped file's pages out of this process's memory. They come back when they are read.
void dropPages(void* mapping, size_t bytes) noexcept;
/// The path of a new, empty file in the temporary folder. Throws std::system_error.
std::string createTemporaryFile();

/// Null if there is no such library. A bare name is left to the system's search.
void* loadLibrary(const std::string& file);
void unloadLibrary(void* library);
/// Null if it is missing, or the library is null.
void* findSymbol(void* library, const char* name);

/// Calls a function that returns 0 for success, as NVIDIA's do. False too if there is none of that name.
template <typename... Arguments>
bool callSucceeds(void* library, const char* name, Arguments... arguments) {
  void* function = findSymbol(library, name);
  return function != nullptr && reinterpret_cast<int (*)(Arguments...)>(function)(arguments...) == 0;
}

/// The first call of a program that Node starts: it ends with its parent, however that ends, and its standard input
/// and output carry bytes unchanged.
void serveParent();

enum class Priority : uint8_t { kLow, kLowest };
void lowerPriority(Priority priority);

/// A crash then leaves no dump and shows no dialog.
void crashQuietly();
/// Returns the only way left to standard output, or null. What else is printed there goes to standard error.
std::FILE* reserveStandardOutput();
/// Writes at once to a descriptor that the parent has passed on. It gives up if the parent has closed it.
void writeToParent(int descriptor, std::string_view bytes);

}  // namespace tessera::os

#ifdef _WIN32

#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <array>
#include <bit>
#include <filesystem>
#include <system_error>
#include <thread>
#include <utility>

#include "os/os.h"

namespace tessera::os {
namespace {

[[noreturn]] void throwError(DWORD error, const char* verb, const std::string& path) {
  throw std::system_error(static_cast<int>(error), std::system_category(), std::string("Cannot ") + verb + " " + path);
}

/// Narrow paths are read in the process's code page, which for the addon is Node's to choose.
std::filesystem::path widePath(const std::string& path) {
  return std::filesystem::path(std::u8string(path.begin(), path.end())).make_preferred();
}

HANDLE handleOf(intptr_t handle) { return reinterpret_cast<HANDLE>(handle); }

MEMORYSTATUSEX memoryStatus() {
  MEMORYSTATUSEX status{};
  status.dwLength = sizeof(status);
  GlobalMemoryStatusEx(&status);
  return status;
}

}  // namespace

uint32_t usableCores() {
  DWORD_PTR own = 0;
  DWORD_PTR all = 0;
  // The masks hold one group of at most 64 cores, so they count only if they leave some out.
  const bool isConfined = GetProcessAffinityMask(GetCurrentProcess(), &own, &all) && own != all;
  return isConfined ? std::popcount(own) : std::thread::hardware_concurrency();
}

size_t physicalMemoryBytes() { return memoryStatus().ullTotalPhys; }

std::optional<size_t> unusedMemoryBytes() { return memoryStatus().ullAvailPhys; }

void* allocatePages(size_t bytes) noexcept {
  return VirtualAlloc(nullptr, bytes, MEM_RESERVE | MEM_COMMIT, PAGE_READWRITE);
}

void releasePages(void* block, size_t /*bytes*/) noexcept { VirtualFree(block, 0, MEM_RELEASE); }

File::File(std::string path) : path_(std::move(path)) {
  const std::filesystem::path wide = widePath(path_);
  HANDLE file = CreateFileW(wide.c_str(), GENERIC_READ, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, nullptr,
                            OPEN_EXISTING, FILE_ATTRIBUTE_NORMAL, nullptr);
  if (file == INVALID_HANDLE_VALUE) throwError(GetLastError(), "open", path_);
  handle_ = reinterpret_cast<intptr_t>(file);
}

File::~File() { CloseHandle(handleOf(handle_)); }

size_t File::size() const {
  LARGE_INTEGER bytes{};
  if (!GetFileSizeEx(handleOf(handle_), &bytes)) throwError(GetLastError(), "read", path_);
  return static_cast<size_t>(bytes.QuadPart);
}

void File::read(void* to, size_t bytes) const {
  if (bytes == 0) return;
  OVERLAPPED fromStart{};
  DWORD done = 0;
  if (!ReadFile(handleOf(handle_), to, static_cast<DWORD>(bytes), &done, &fromStart))
    throwError(GetLastError(), "read", path_);
  if (done != bytes) throwError(ERROR_HANDLE_EOF, "read", path_);
}

void* File::map(size_t bytes) const {
  HANDLE section = CreateFileMappingW(handleOf(handle_), nullptr, PAGE_READONLY, 0, 0, nullptr);
  if (section == nullptr) throwError(GetLastError(), "map", path_);
  void* mapping = MapViewOfFile(section, FILE_MAP_READ, 0, 0, bytes);
  const DWORD error = GetLastError();
  CloseHandle(section);
  if (mapping == nullptr) throwError(error, "map", path_);
  return mapping;
}

void unmap(void* mapping, size_t /*bytes*/) noexcept { UnmapViewOfFile(mapping); }

/// Unlocking pages that are not locked takes them out of the working set.
void dropPages(void* mapping, size_t bytes) noexcept { VirtualUnlock(mapping, bytes); }

std::string createTemporaryFile() {
  const std::filesystem::path folder = std::filesystem::temp_directory_path();
  std::array<wchar_t, MAX_PATH> name{};
  if (GetTempFileNameW(folder.c_str(), L"tes", 0, name.data()) == 0) {
    const DWORD error = GetLastError();
    throwError(error, "create", "a temporary file");
  }
  const std::u8string path = std::filesystem::path(name.data()).u8string();
  return {path.begin(), path.end()};
}

void* loadLibrary(const std::string& file) {
  const std::filesystem::path wide = widePath(file);
  // A bare name is looked for beside the program and in the system's folder, and never in the current one.
  if (!wide.has_parent_path()) return LoadLibraryExW(wide.c_str(), nullptr, LOAD_LIBRARY_SEARCH_DEFAULT_DIRS);
  return LoadLibraryExW(std::filesystem::absolute(wide).c_str(), nullptr,
                        LOAD_LIBRARY_SEARCH_DEFAULT_DIRS | LOAD_LIBRARY_SEARCH_DLL_LOAD_DIR);
}

void unloadLibrary(void* library) { FreeLibrary(static_cast<HMODULE>(library)); }

void* findSymbol(void* library, const char* name) {
  return library != nullptr ? reinterpret_cast<void*>(GetProcAddress(static_cast<HMODULE>(library), name)) : nullptr;
}

/// Node puts its children in a job that ends with it.
void serveParent() {
  _setmode(_fileno(stdin), _O_BINARY);
  _setmode(_fileno(stdout), _O_BINARY);
}

void lowerPriority(Priority priority) {
  SetPriorityClass(GetCurrentProcess(), priority == Priority::kLow ? BELOW_NORMAL_PRIORITY_CLASS : IDLE_PRIORITY_CLASS);
}

void crashQuietly() { SetErrorMode(SEM_FAILCRITICALERRORS | SEM_NOGPFAULTERRORBOX); }

std::FILE* reserveStandardOutput() {
  const int piped = _dup(_fileno(stdout));
  return piped < 0 || _dup2(_fileno(stderr), _fileno(stdout)) < 0 ? nullptr : _fdopen(piped, "wb");
}

void writeToParent(int descriptor, std::string_view bytes) {
  _setmode(descriptor, _O_BINARY);
  _write(descriptor, bytes.data(), static_cast<unsigned>(bytes.size()));
}

}  // namespace tessera::os

#endif

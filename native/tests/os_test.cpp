#include "os/os.h"

#include <doctest/doctest.h>

#include <filesystem>
#include <fstream>
#include <system_error>

#include "os/processor.h"

namespace tessera {
namespace {

#ifdef __GNUC__
TEST_CASE("the processor has the instructions that the compiler's own check finds") {
  CHECK(os::hasAvx2());
  const bool isWide = __builtin_cpu_supports("avx512bw") && __builtin_cpu_supports("avx512dq") &&
                      __builtin_cpu_supports("avx512vl") && __builtin_cpu_supports("avx512vbmi");
  CHECK(os::hasAvx512() == isWide);
}
#endif

TEST_CASE("a file with a name outside ASCII is read and mapped, and a read past its end is refused") {
  const auto pathOf = [](const std::string& text) {
    return std::filesystem::path(std::u8string(text.begin(), text.end()));
  };
  const std::string first = os::createTemporaryFile();
  const std::string path = first + "-\xE6\xA8\xA1\xC3\xA9";
  std::filesystem::rename(pathOf(first), pathOf(path));
  const std::string content = "one\r\ntwo\x1A";
  std::ofstream(pathOf(path), std::ios::binary) << content;
  void* mapping = nullptr;
  {
    const os::File file(path);
    REQUIRE(file.size() == content.size());
    std::string copy(content.size() + 1, '.');
    file.read(copy.data(), content.size());
    CHECK(copy == content + ".");
    CHECK_THROWS_AS(file.read(copy.data(), copy.size()), std::system_error);
    mapping = file.map(content.size());
  }
  os::dropPages(mapping, content.size());
  CHECK(std::string(static_cast<const char*>(mapping), content.size()) == content);
  os::unmap(mapping, content.size());
  std::filesystem::remove(pathOf(path));
  CHECK_THROWS_AS(os::File{path}, std::system_error);
}

TEST_CASE("a library or a function that is missing is no error") {
  CHECK(os::loadLibrary("no-such-library") == nullptr);
  CHECK_FALSE(os::callSucceeds(nullptr, "abs", 0));
  void* library = os::loadLibrary(os::kIsWindows ? "msvcrt.dll" : "libc.so.6");
  REQUIRE(library != nullptr);
  CHECK(os::callSucceeds(library, "abs", 0));
  CHECK_FALSE(os::callSucceeds(library, "abs", 1));
  CHECK_FALSE(os::callSucceeds(library, "noSuchFunction", 0));
  os::unloadLibrary(library);
}

}  // namespace
}  // namespace tessera

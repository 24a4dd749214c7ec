// tessera-compile VERSION [OPTION...] < SOURCES > CUBIN: compiles one kernel with NVRTC, which must be of that version
// (such as 13.0). A process of its own can run at low priority, be killed to cancel, and crash alone.
// SOURCES are files, each as a form feed, its name, a newline and its text; the first is compiled. The compiler's log
// goes to stderr. The exit code is 3 if there is no such NVRTC.
#include <cstdio>
#include <cstdlib>
#include <stdexcept>
#include <string>
#include <vector>

#include "os/os.h"

namespace {

namespace os = tessera::os;

constexpr int kNoCompiler = 3;

class NoCompiler : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// It is called by name, since it comes with the CUDA toolkit and not with this program.
class Nvrtc {
 public:
  explicit Nvrtc(const std::string& version) {
    const std::string major = version.substr(0, version.find('.'));
    const std::string minor = version.substr(version.find('.') + 1);
    const std::string file = os::kIsWindows ? "nvrtc64_" + major + "0_0.dll" : "libnvrtc.so." + major;
    const std::string builtins =
        os::kIsWindows ? "nvrtc-builtins64_" + major + minor + ".dll" : "libnvrtc-builtins.so." + version;
    std::string other;
    for (const std::string& folder : foldersFor(version)) {
      library_ = os::loadLibrary(folder + file);
      if (library_ == nullptr) continue;
      other = foundVersion();
      if (other == version) {
        // It loads this by its name alone.
        os::loadLibrary(folder + builtins);
        return;
      }
      os::unloadLibrary(library_);
    }
    throw NoCompiler("NVRTC " + version + " is not installed" + (other.empty() ? "" : ", only " + other));
  }

  template <typename... Arguments>
  bool succeeds(const char* name, Arguments... arguments) const {
    return os::callSucceeds(library_, name, arguments...);
  }

  /// `what` is CUBIN or ProgramLog.
  std::string resultOf(void* program, const std::string& what) const {
    size_t bytes = 0;
    const bool hasSize = succeeds(("nvrtcGet" + what + "Size").c_str(), program, &bytes);
    std::string result(bytes, '\0');
    if (hasSize && succeeds(("nvrtcGet" + what).c_str(), program, result.data())) return result;
    throw std::runtime_error("NVRTC gave no " + what);
  }

 private:
  /// Each ends in a slash, but for the empty one, which stands for the system's own search.
  static std::vector<std::string> foldersFor(const std::string& version) {
    if (const char* named = getenv("TESSERA_NVRTC")) return {std::string(named) + "/"};
    if (os::kIsWindows) {
      const char* toolkit = getenv("CUDA_PATH");
      if (toolkit == nullptr) return {""};
      return {"", std::string(toolkit) + "/bin/x64/"};
    }
    return {"", "/usr/local/cuda-" + version + "/lib64/", "/usr/local/cuda/lib64/", "/opt/cuda/lib64/"};
  }

  std::string foundVersion() const {
    int major = 0;
    int minor = 0;
    return succeeds("nvrtcVersion", &major, &minor) ? std::to_string(major) + "." + std::to_string(minor) : "";
  }

  void* library_ = nullptr;
};

/// Points into `sources`, where it ends each name and text with a zero.
struct Files {
  explicit Files(std::string& sources) {
    for (size_t start = sources.find('\f'); start != std::string::npos; start = sources.find('\f', start)) {
      const size_t nameEnd = sources.find('\n', start);
      sources[start] = sources.at(nameEnd) = '\0';
      names.push_back(&sources[start + 1]);
      texts.push_back(&sources[nameEnd + 1]);
    }
    if (names.empty()) throw std::runtime_error("There is nothing to compile");
  }

  std::vector<const char*> names, texts;
};

std::string readInput() {
  std::string input;
  for (int byte = getchar(); byte != EOF; byte = getchar()) input += static_cast<char>(byte);
  return input;
}

bool compile(const Nvrtc& nvrtc, int optionCount, char** options) {
  std::string sources = readInput();
  const Files files(sources);
  void* program = nullptr;
  if (!nvrtc.succeeds("nvrtcCreateProgram", &program, files.texts[0], files.names[0],
                      static_cast<int>(files.names.size() - 1), files.texts.data() + 1, files.names.data() + 1)) {
    throw std::runtime_error("NVRTC refused the sources");
  }
  const bool compiled = nvrtc.succeeds("nvrtcCompileProgram", program, optionCount, options);
  fputs(nvrtc.resultOf(program, "ProgramLog").c_str(), stderr);
  if (!compiled) return false;
  const std::string image = nvrtc.resultOf(program, "CUBIN");
  return fwrite(image.data(), 1, image.size(), stdout) == image.size() && fflush(stdout) == 0;
}

}  // namespace

int main(int argc, char** argv) {
  os::serveParent();
  os::lowerPriority(os::Priority::kLowest);
  try {
    if (argc < 2) throw std::runtime_error("Usage: tessera-compile VERSION [OPTION...] < SOURCES > CUBIN");
    return compile(Nvrtc(argv[1]), argc - 2, argv + 2) ? EXIT_SUCCESS : EXIT_FAILURE;
  } catch (const NoCompiler& reason) {
    fprintf(stderr, "%s\n", reason.what());
    return kNoCompiler;
  } catch (const std::exception& error) {
    fprintf(stderr, "%s\n", error.what());
    return EXIT_FAILURE;
  }
}

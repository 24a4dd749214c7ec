// Open Image Denoise as a program: tessera-denoise WIDTH HEIGHT light|coverage fast|high
// It reads three images of RGB floats (the noisy one, albedo and normal), and writes the first one denoised.
// Light must come scaled so that 1 is about white. Coverage runs from 0 to 1.
// It has a process of its own since the library needs a newer libstdc++ than the one that Node has loaded by then.
#include <OpenImageDenoise/oidn.h>
#include <sys/prctl.h>
#include <sys/resource.h>

#include <csignal>
#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

namespace tessera {
namespace {

/// Past this much scratch memory, the library works in tiles.
constexpr int kScratchMegabytes = 1024;
constexpr int kNiceness = 10;

struct Request {
  size_t width, height;
  bool isLight, isFast;

  size_t values() const { return 3 * width * height; }
};

std::vector<float> readImage(const Request& request) {
  std::vector<float> image(request.values());
  if (std::fread(image.data(), sizeof(float), image.size(), stdin) != image.size())
    throw std::runtime_error("its input ends early");
  return image;
}

void check(OIDNDevice device) {
  const char* message = nullptr;
  if (oidnGetDeviceError(device, &message) != OIDN_ERROR_NONE)
    throw std::runtime_error(message == nullptr ? "the library gave no cause" : message);
}

std::vector<float> denoiseInput(const Request& request) {
  const std::unique_ptr<OIDNDeviceImpl, void (*)(OIDNDevice)> device(oidnNewDevice(OIDN_DEVICE_TYPE_CPU),
                                                                     oidnReleaseDevice);
  check(device.get());
  // Pinned threads could not move away from a core that the tracer needs.
  oidnSetDeviceBool(device.get(), "setAffinity", false);
  oidnCommitDevice(device.get());
  check(device.get());

  std::vector<float> color = readImage(request);
  std::vector<float> albedo = readImage(request);
  std::vector<float> normal = readImage(request);
  std::vector<float> output(request.values());
  const std::unique_ptr<OIDNFilterImpl, void (*)(OIDNFilter)> filter(oidnNewFilter(device.get(), "RT"),
                                                                     oidnReleaseFilter);
  check(device.get());
  const auto share = [&](const char* name, std::vector<float>& image) {
    oidnSetSharedFilterImage(filter.get(), name, image.data(), OIDN_FORMAT_FLOAT3, request.width, request.height, 0, 0,
                             0);
  };
  share("color", color);
  share("albedo", albedo);
  share("normal", normal);
  share("output", output);
  oidnSetFilterBool(filter.get(), "hdr", request.isLight);
  oidnSetFilterFloat(filter.get(), "inputScale", 1);
  oidnSetFilterInt(filter.get(), "quality", request.isFast ? OIDN_QUALITY_FAST : OIDN_QUALITY_HIGH);
  oidnSetFilterInt(filter.get(), "maxMemoryMB", kScratchMegabytes);
  oidnCommitFilter(filter.get());
  oidnExecuteFilter(filter.get());
  check(device.get());
  return output;
}

void run(const std::vector<std::string>& words) {
  if (words.size() != 4) throw std::runtime_error("Usage: tessera-denoise WIDTH HEIGHT light|coverage fast|high");
  const std::vector<float> output = denoiseInput({.width = std::stoul(words[0]),
                                                  .height = std::stoul(words[1]),
                                                  .isLight = words[2] == "light",
                                                  .isFast = words[3] == "fast"});
  if (std::fwrite(output.data(), sizeof(float), output.size(), stdout) != output.size() || std::fflush(stdout) != 0)
    throw std::runtime_error("its output was cut off");
}

}  // namespace
}  // namespace tessera

int main(int count, char** words) {
  prctl(PR_SET_PDEATHSIG, SIGKILL);
  setpriority(PRIO_PROCESS, 0, tessera::kNiceness);
  try {
    tessera::run({words + 1, words + count});
    return 0;
  } catch (const std::bad_alloc&) {
    std::fputs("out of memory\n", stderr);
  } catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
  }
  return 1;
}

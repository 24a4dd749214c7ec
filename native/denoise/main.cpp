// Open Image Denoise as a program: tessera-denoise WIDTH HEIGHT fast|high
// It reads three images of RGB floats (the noisy one, albedo and normal), and writes the first one denoised.
// It must come scaled so that 1 is about white.
// It has a process of its own since the library needs a newer libstdc++ than the one that Node has loaded by then.
#include <OpenImageDenoise/oidn.h>

#include <cstdio>
#include <memory>
#include <stdexcept>
#include <string>
#include <vector>

#include "os/os.h"

namespace tessera {
namespace {

/// Past this much scratch memory, the library works in tiles.
constexpr int kScratchMegabytes = 1024;
/// The network takes what lies outside an image for black, and darkens the rim. So it gets a mirrored border this wide.
constexpr size_t kBorder = 16;

struct Pixel {
  float red, green, blue;
};

struct Request {
  size_t width, height;
  bool isFast;

  size_t paddedWidth() const { return width + 2 * kBorder; }
  size_t paddedHeight() const { return height + 2 * kBorder; }
  size_t rowStart(size_t row) const { return (row + kBorder) * paddedWidth() + kBorder; }
};

/// The place inside an image of this size that a place of the padded image shows. The rim is not repeated, since
/// noise that is two pixels wide passes for detail.
size_t mirrored(size_t padded, size_t size) {
  if (size == 1) return 0;
  const size_t period = 2 * size - 2;
  const size_t turn = (padded + kBorder * (period - 1)) % period;
  return turn < size ? turn : period - turn;
}

std::vector<Pixel> readImage(const Request& request) {
  std::vector<Pixel> image(request.paddedWidth() * request.paddedHeight());
  for (size_t row = 0; row < request.height; ++row) {
    if (std::fread(&image[request.rowStart(row)], sizeof(Pixel), request.width, stdin) != request.width)
      throw std::runtime_error("its input ends early");
  }
  for (size_t y = 0, to = 0; y < request.paddedHeight(); ++y) {
    const size_t from = request.rowStart(mirrored(y, request.height));
    for (size_t x = 0; x < request.paddedWidth(); ++x) image[to++] = image[from + mirrored(x, request.width)];
  }
  return image;
}

void writeImage(const Request& request, const std::vector<Pixel>& image) {
  for (size_t row = 0; row < request.height; ++row)
    std::fwrite(&image[request.rowStart(row)], sizeof(Pixel), request.width, stdout);
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0) throw std::runtime_error("its output was cut off");
}

void check(OIDNDevice device) {
  const char* message = nullptr;
  if (oidnGetDeviceError(device, &message) != OIDN_ERROR_NONE)
    throw std::runtime_error(message == nullptr ? "the library gave no cause" : message);
}

std::vector<Pixel> denoiseInput(const Request& request) {
  const std::unique_ptr<OIDNDeviceImpl, void (*)(OIDNDevice)> device(oidnNewDevice(OIDN_DEVICE_TYPE_CPU),
                                                                     oidnReleaseDevice);
  check(device.get());
  // Pinned threads could not move away from a core that the tracer needs.
  oidnSetDeviceBool(device.get(), "setAffinity", false);
  oidnCommitDevice(device.get());
  check(device.get());

  std::vector<Pixel> color = readImage(request);
  std::vector<Pixel> albedo = readImage(request);
  std::vector<Pixel> normal = readImage(request);
  std::vector<Pixel> output(color.size());
  const std::unique_ptr<OIDNFilterImpl, void (*)(OIDNFilter)> filter(oidnNewFilter(device.get(), "RT"),
                                                                     oidnReleaseFilter);
  check(device.get());
  const auto share = [&](const char* name, std::vector<Pixel>& image) {
    oidnSetSharedFilterImage(filter.get(), name, image.data(), OIDN_FORMAT_FLOAT3, request.paddedWidth(),
                             request.paddedHeight(), 0, 0, 0);
  };
  share("color", color);
  share("albedo", albedo);
  share("normal", normal);
  share("output", output);
  oidnSetFilterBool(filter.get(), "hdr", true);
  oidnSetFilterFloat(filter.get(), "inputScale", 1);
  oidnSetFilterInt(filter.get(), "quality", request.isFast ? OIDN_QUALITY_FAST : OIDN_QUALITY_HIGH);
  oidnSetFilterInt(filter.get(), "maxMemoryMB", kScratchMegabytes);
  oidnCommitFilter(filter.get());
  oidnExecuteFilter(filter.get());
  check(device.get());
  return output;
}

void run(const std::vector<std::string>& words) {
  if (words.size() != 3) throw std::runtime_error("Usage: tessera-denoise WIDTH HEIGHT fast|high");
  const Request request{.width = std::stoul(words[0]), .height = std::stoul(words[1]), .isFast = words[2] == "fast"};
  if (request.width == 0 || request.height == 0) throw std::runtime_error("the image is empty");
  writeImage(request, denoiseInput(request));
}

}  // namespace
}  // namespace tessera

int main(int count, char** words) {
  tessera::os::serveParent();
  tessera::os::lowerPriority(tessera::os::Priority::kLow);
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

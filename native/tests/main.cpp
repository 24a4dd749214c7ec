// tessera-tests [cuda] [doctest's options]. With `cuda` the tests run on the GPU, or report a skip without one.
#define DOCTEST_CONFIG_IMPLEMENT
#include <doctest/doctest.h>

#include <iostream>

#include "device/cuda_device.h"
#include "tests/test_scene.h"

int main(int argc, char** argv) {
  constexpr int kSkipped = 77;
  if (argc > 1 && std::string_view(argv[1]) == "cuda") {
    tessera::testedDevice() = tessera::DeviceChoice::kCuda;
    try {
      const auto device = tessera::openTestedDevice();
      std::cout << "On " << device->info().name << "\n";
    } catch (const tessera::CudaUnavailable& reason) {
      std::cout << "Skipped. " << reason.what() << "\n";
      return kSkipped;
    }
  }
  doctest::Context context(argc, argv);
  // These are counted as skipped.
  if (tessera::testedDevice() != tessera::DeviceChoice::kCuda) context.addFilter("test-suite-exclude", "gpu");
  return context.run();
}

#include "render/kernel_figures.h"

#include "tests/color_check.h"
#include "tests/test_scene.h"

#ifdef TESSERA_WITH_CUDA
#include "device/cuda_check.h"
#include "device/cuda_entries.h"
#endif

namespace tessera {
namespace {

constexpr Multiprocessor kHopper{65536, 2048, 32, 233472, 1024};

TEST_CASE("occupancy names what limits it") {
  const auto check = [](KernelNeeds kernel, uint32_t blockThreads, uint32_t blocks, OccupancyLimit limit) {
    const Occupancy occupancy = occupancyOf(kHopper, kernel, blockThreads);
    CHECK(occupancy.blocks == blocks);
    CHECK(occupancy.limit == limit);
    CHECK(occupancy.share == blocks * roundUp(blockThreads, 32U) / 2048.0);
  };
  check({71, 0, 0}, 128, 7, OccupancyLimit::kRegisters);
  check({71, 0, 0}, 256, 3, OccupancyLimit::kRegisters);
  check({28, 0, 0}, 256, 8, OccupancyLimit::kThreads);
  check({28, 0, 0}, 32, 32, OccupancyLimit::kBlocks);
  check({28, 0, 100000}, 256, 2, OccupancyLimit::kSharedMemory);
  check({72, 0, 32768}, 64, 6, OccupancyLimit::kSharedMemory);
  check({28, 0, 0}, 1, 1, OccupancyLimit::kGrid);
}

TEST_CASE("a block that the registers do not allow is refused with the arithmetic") {
  CHECK_NOTHROW(requireBlockFits(kHopper, "trace", {71, 0, 0}, 896));
  CHECK_THROWS_WITH(requireBlockFits(kHopper, "trace", {71, 0, 0}, 1024),
                    "The kernel trace cannot run in blocks of 1024: 1024 threads x 72 registers (71, allotted in 8s) = "
                    "73728, and a multiprocessor has 65536. The largest block is 896");
  CHECK_THROWS_WITH(requireBlockFits(kHopper, "shade", {120, 0, 0}, 544),
                    "The kernel shade cannot run in blocks of 544: 640 threads (allotted in 128s) x 120 registers = "
                    "76800, and a multiprocessor has 65536. The largest block is 512");
  for (const uint32_t threads : {0, 100, 2048}) CHECK_THROWS(requireBlockFits(kHopper, "shade", {8, 0, 0}, threads));
}

#ifdef TESSERA_WITH_CUDA
TEST_CASE("on a GPU, our occupancy is the driver's at every block size" * doctest::test_suite("gpu")) {
  const std::unique_ptr<Device> device = openTestedDevice();
  for (size_t index = 0; index < kKernelCount; ++index) {
    const auto kernel = static_cast<KernelId>(index);
    for (uint32_t threads = 32; threads <= kMostBlockThreads; threads += 32) {
      BlockSizes sizes{};
      sizes[index] = threads;
      device->setBlockSizes(sizes);
      int blocks = 0;
      checkCuda(
          cudaOccupancyMaxActiveBlocksPerMultiprocessor(&blocks, cudaEntryOf(kernel), static_cast<int>(threads), 0),
          "find an occupancy");
      CHECK(device->resourcesOf(kernel).value_or(KernelResources{}).occupancy.blocks == blocks);
    }
  }
}
#endif

TEST_CASE("block sizes can change with rays parked, and leave the image as it is") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  TestTracer tracer(scene, oddView(), {.stepsPerClockCheck = 3});
  Limits limits = tracer.limits();
  uint32_t samples = 2;
  for (const uint32_t threads : {32, 512, 96}) {
    samples += 6;
    REQUIRE_FALSE(tracer.launch(0, samples).done);
    for (size_t kernel = 0; kernel < kKernelCount; ++kernel) {
      const KernelInfo info = kKernelTable[kernel].info;
      limits.blockThreads[kernel] = info.blockThreads > 1 ? lesser(threads, info.residentThreads) : 0;
    }
    tracer.setLimits(limits);
    while (tracer.device().blockSizes() != limits.blockThreads) tracer.launch(0, threads == 96 ? samples : 0);
  }
  CHECK((finish(tracer, oddView(), 20).rgba == render(scene, oddView(), 20).rgba));
}

TEST_CASE("the cost view counts each camera ray's steps, however it is parked") {
  TestScene scene;
  MeshData pile;
  for (int copy = 0; copy < 200; ++copy) pile.addTriangle({0, -9, 0}, {9, 0, 0}, {0, 9, 0});
  scene.add(pile, {});
  View view = frontView(2);
  view.integrator.output = Output::kTraversalCost;
  const Image image = render(scene, view, 4);
  CHECK(image.at(0, 0).x <= 2);
  CHECK(image.at(1, 0).x > 200);

  TestTracer tracer(scene, view, {.stepsPerClockCheck = 2});
  CHECK((finish(tracer, view, 4, 0).rgba == image.rgba));
  std::array<uint8_t, 16> pixels{};
  tracer.readDisplay({5}, pixels);
  checkColor({static_cast<float>(pixels[0]), static_cast<float>(pixels[1]), static_cast<float>(pixels[2])},
             {20, 20, 80}, 1);
  CHECK(pixels[4] > 200);
}

TEST_CASE("metered rounds leave the image as it is, and give each busy kernel its estimates") {
  TestScene scene;
  fillStillLife(scene, AlphaMode::kBlend);
  TestTracer tracer(scene, frontView(64));
  const auto estimate = [&](KernelId kernel) { return estimateOf(tracer, kernel); };
  CHECK_FALSE(estimate(KernelId::kShadeKernel).gigabytesPerSecond);
  // On a slow machine, a short launch ends before its metered rounds.
  double budgetMs = 8;
  while (tracer.wavefront().state().shadowTally.rays.lanes == 0) {
    tracer.launch(budgetMs, kMaxSamples);
    budgetMs = std::min(1.25 * budgetMs, 1000.0);
  }
  const uint32_t samples = static_cast<uint32_t>(tracer.launch(8, 0).samplesStarted) + 1;
  CHECK((finish(tracer, frontView(64), samples).rgba == render(scene, frontView(64), samples).rgba));
  for (const KernelId kernel :
       {KernelId::kTraceClosestAlphaKernel, KernelId::kShadeKernel, KernelId::kTraceShadowAlphaKernel}) {
    CHECK(estimate(kernel).gigabytesPerSecond > 0);
    CHECK(estimate(kernel).activeLanes.has_value() == tracer.device().info().cuda);
    CHECK(estimate(kernel).activeLanes <= 32);
  }
  CHECK_FALSE(estimate(KernelId::kMeshClosestKernel).gigabytesPerSecond);
}

}  // namespace
}  // namespace tessera

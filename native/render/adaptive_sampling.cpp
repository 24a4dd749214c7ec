#include "render/adaptive_sampling.h"

#include <algorithm>

#include "render/pixel_runs.h"

namespace tessera {

std::vector<uint8_t> blocksToStop(std::span<const BlockNoise> blocks, uint32_t blocksAcross, float target) {
  double mean = 0;
  for (const BlockNoise& block : blocks) mean += block.luminance / static_cast<double>(blocks.size());
  const auto squaredNoiseOf = [&](int64_t index) {
    const BlockNoise& block = blocks[std::clamp<int64_t>(index, 0, std::ssize(blocks) - 1)];
    return block.error > 0 ? squared(static_cast<float>(2 * block.error / (block.luminance + mean))) : 0.0F;
  };
  std::vector<uint8_t> stops(blocks.size());
  for (int64_t index = 0; index < std::ssize(blocks); ++index) {
    const float around = squaredNoiseOf(index - 1) + squaredNoiseOf(index + 1) + squaredNoiseOf(index - blocksAcross) +
                         squaredNoiseOf(index + blocksAcross);
    stops[index] = blocks[index].error < 0 || std::max(squaredNoiseOf(index), around / 4) <= squared(target) ? 1 : 0;
  }
  return stops;
}

void AdaptiveSampling::restart(float target, float missRadiance) {
  target_ = target;
  missRadiance_ = missRadiance;
  prepared_ = false;
  endItem_ = UINT64_MAX;
  activeCount_ = pixelCount();
}

void AdaptiveSampling::prepare(uint64_t item) {
  if (target_ == 0 || (prepared_ && (item < endItem_ || converged()))) return;
  uint32_t stage = 0;
  while (uint64_t{samplesAtStage(stage)} * pixelCount() < item) ++stage;
  const bool isDue = uint64_t{samplesAtStage(stage)} * pixelCount() == item;
  prepared_ = true;
  endItem_ = uint64_t{samplesAtStage(isDue ? stage + 1 : stage)} * pixelCount();
  if (stage == 0 && !isDue) return;

  const std::vector<BlockNoise> blocks = survey(std::max(stage, 1U));
  std::vector<uint8_t> stops(blocks.size());
  if (isDue && stage > 0) {
    stops = blocksToStop(blocks, (film_.order().stripPixels() + kBlockPixels / 2) / kBlockPixels, target_);
  } else {
    std::transform(blocks.begin(), blocks.end(), stops.begin(),
                   [](const BlockNoise& block) { return block.error < 0; });
  }
  if (isDue) stop(stage, stops);

  activeBlocks_.clear();
  activeCount_ = 0;
  for (uint32_t block = 0; block < stops.size(); ++block) {
    if (stops[block] != 0) continue;
    activeBlocks_.push_back(block);
    activeCount_ += std::min(kBlockPixels, pixelCount() - block * kBlockPixels);
  }
  device_.copy(film_.storage().activeBlocks.data(), activeBlocks_.data(), activeBlocks_.size() * sizeof(uint32_t));
}

std::vector<BlockNoise> AdaptiveSampling::survey(uint32_t stage) {
  std::vector<BlockNoise> blocks((pixelCount() + kBlockPixels - 1) / kBlockPixels);
  FilmPixel* sums = film_.wholeSums();
  auto* staging = film_.storage().staging.data<BlockNoise>();
  forEachRun(blocks.size(), film_.pixelsPerRun() / kBlockPixels, [&](PixelRun run) {
    runAlone(device_, SurveyNoiseKernel{sums, film_.order(), samplesAtStage(stage), samplesAtStage(stage - 1),
                                        missRadiance_ * film_.unitsPerRadiance(), run, staging});
    device_.copy(&blocks[run.first], staging, run.count * sizeof(BlockNoise));
  });
  return blocks;
}

void AdaptiveSampling::stop(uint32_t stage, std::span<const uint8_t> stops) {
  FilmPixel* sums = film_.wholeSums();
  auto* staging = film_.storage().staging.data<uint8_t>();
  forEachRun(stops.size(), film_.pixelsPerRun() / kBlockPixels, [&](PixelRun run) {
    device_.copy(staging, &stops[run.first], run.count);
    runAlone(device_,
             StopBlocksKernel{sums, film_.order(), stage, missRadiance_ * film_.unitsPerRadiance(), run, staging});
  });
}

ActivePixels AdaptiveSampling::active() const {
  return {allActive() ? nullptr : film_.storage().activeBlocks.data<uint32_t>(), activeCount_};
}

uint64_t AdaptiveSampling::toWavefront(uint64_t item) const {
  if (allActive()) return item;
  const auto rank = static_cast<uint32_t>(item % pixelCount());
  const auto block = std::lower_bound(activeBlocks_.begin(), activeBlocks_.end(), rank / kBlockPixels);
  const uint32_t within = block != activeBlocks_.end() && *block == rank / kBlockPixels ? rank % kBlockPixels : 0;
  return item / pixelCount() * activeCount_ +
         std::min<uint64_t>((block - activeBlocks_.begin()) * kBlockPixels + within, activeCount_);
}

uint64_t AdaptiveSampling::fromWavefront(uint64_t item) const {
  if (allActive()) return item;
  const auto place = static_cast<uint32_t>(item % activeCount_);
  return item / activeCount_ * pixelCount() +
         (place == 0 ? 0 : ActivePixels{activeBlocks_.data(), activeCount_}.rankAt(place));
}

}  // namespace tessera

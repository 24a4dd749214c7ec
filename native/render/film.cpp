#include "render/film.h"

#include <algorithm>

namespace tessera {

Film::Storage::Storage(Device& device, size_t pixels)
    : sums(device, MemoryUse::kFilm, Tier::kFilm, pixels * sizeof(FilmPixel)),
      display(device, MemoryUse::kFilm, Tier::kFilm, std::min<size_t>(pixels, kPixelsPerRead) * sizeof(uint32_t)) {
  sums.noteReads(1);
}

float Film::unitsFor(float peakRadiance) {
  return std::ldexp(1.0F, 38 - std::ilogb(std::clamp(peakRadiance, 0x1p-60F, 0x1p100F)));
}

void Film::clear() {
  dropBand();
  device_.zero(sums(), order_.pixelCount() * sizeof(FilmPixel));
}

void Film::setWindow(size_t pixels) {
  if (pixels == window_.size()) return;
  flush();
  dropBand();
  window_ = {};
  window_ = {device_, MemoryUse::kFilm, pixels};
}

void Film::focus(uint64_t item) {
  if (window_.size() == 0) return;
  const uint32_t pixels = order_.pixelCount();
  const auto rank = static_cast<uint32_t>(item % pixels);
  // Whole strips hold the same run of ranks as of pixels.
  const size_t stride =
      window_.size() >= pixels ? pixels : window_.size() / order_.stripPixels() * order_.stripPixels();
  const auto firstPixel = static_cast<uint32_t>(rank / stride * stride);
  const Band band{firstPixel, static_cast<uint32_t>(std::min<size_t>(stride, pixels - firstPixel))};
  if (band != band_) {
    flush();
    device_.copy(window_.data(), sums() + band.firstPixel, band.pixels * sizeof(FilmPixel));
    band_ = band;
  }
  endItem_ = band.pixels == pixels ? UINT64_MAX : item - rank + band.firstPixel + band.pixels;
}

void Film::flush() { device_.copy(sums() + band_.firstPixel, window_.data(), band_.pixels * sizeof(FilmPixel)); }

void Film::dropBand() {
  band_ = {};
  endItem_ = UINT64_MAX;
}

FilmView Film::view() const {
  return {band_.pixels > 0 ? window_.data() : sums(), band_.firstPixel, order_, unitsPerRadiance_};
}

FilmResolver Film::resolver(uint64_t startedItems, size_t values) const {
  const uint32_t pixels = order_.pixelCount();
  if (values < size_t{4} * pixels) throw std::invalid_argument("The array is too short for the image");
  return {order_, unitsPerRadiance_, static_cast<uint32_t>(startedItems / pixels),
          static_cast<uint32_t>(startedItems % pixels)};
}

void Film::readDisplay(uint64_t startedItems, float exposureStops, bool showsCost, std::span<uint8_t> rgba) {
  const FilmResolver means = resolver(startedItems, rgba.size());
  flush();
  auto* display = storage_.display.data<uint32_t>();
  for (uint32_t first = 0; first < order_.pixelCount(); first += kPixelsPerRead) {
    const uint32_t count = std::min(kPixelsPerRead, order_.pixelCount() - first);
    device_.enqueue(
        KernelCall(DisplayKernel{sums(), means, std::exp2(exposureStops), showsCost, first, count, display}));
    device_.finish();
    device_.copy(&rgba[size_t{4} * first], display, count * sizeof(uint32_t));
  }
}

void Film::readLinear(uint64_t startedItems, std::span<float> rgba) {
  const FilmResolver means = resolver(startedItems, rgba.size());
  flush();
  HostVector<FilmPixel> run(std::min(kPixelsPerRead, order_.pixelCount()));
  for (uint32_t first = 0; first < order_.pixelCount(); first += kPixelsPerRead) {
    const uint32_t count = std::min(kPixelsPerRead, order_.pixelCount() - first);
    device_.copy(run.data(), sums() + first, count * sizeof(FilmPixel));
    for (uint32_t index = 0; index < count; ++index) {
      const Vec4 mean = means.mean(run[index], first + index);
      memcpy(&rgba[size_t{4} * (first + index)], &mean, sizeof(mean));
    }
  }
}

void Film::requireInFilm(size_t firstPixel, size_t bytes) const {
  if (bytes % sizeof(FilmPixel) != 0 || firstPixel + bytes / sizeof(FilmPixel) > order_.pixelCount()) {
    throw std::invalid_argument("The sums must be those of whole pixels of the image");
  }
}

void Film::readSums(size_t firstPixel, std::span<uint8_t> sums) {
  requireInFilm(firstPixel, sums.size());
  if (firstPixel < band_.firstPixel + band_.pixels && band_.firstPixel < firstPixel + sums.size() / sizeof(FilmPixel))
    flush();
  device_.copy(sums.data(), this->sums() + firstPixel, sums.size());
}

void Film::writeSums(size_t firstPixel, std::span<const uint8_t> sums) {
  requireInFilm(firstPixel, sums.size());
  flush();
  dropBand();
  device_.copy(this->sums() + firstPixel, sums.data(), sums.size());
}

}  // namespace tessera

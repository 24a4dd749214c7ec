#include "render/film.h"

#include <algorithm>
#include <utility>

#include "host/host_memory.h"

namespace tessera {
namespace {

/// The film is read in runs of this many pixels, which bounds both the launch and the staging memory.
constexpr uint32_t kPixelsPerRead = 1U << 21;
/// A film up to 4K is kept while the picture is smaller, as it is whenever the camera moves.
constexpr size_t kKeptPixels = size_t{4096} * 2160;

}  // namespace

bool Film::holds(PixelOrder order) const {
  return order.pixelCount() <= pixels_.size() && pixels_.size() <= std::max<size_t>(kKeptPixels, order.pixelCount());
}

void Film::allocate(uint32_t pixels) {
  pixels_ = {};
  display_ = {};
  display_ = {device_, MemoryUse::kFilm, std::min(pixels, kPixelsPerRead)};
  pixels_ = {device_, MemoryUse::kFilm, pixels};
}

void Film::trim() {
  const uint32_t pixels = view_.order.pixelCount();
  if (pixels == 0 || pixels == pixels_.size()) return;
  HostVector<FilmPixel> sums(pixels);
  device_.download(sums.data(), pixels_.data(), pixels * sizeof(FilmPixel));
  const FilmView old = std::exchange(view_, {});
  allocate(pixels);
  device_.upload(pixels_.data(), sums.data(), pixels * sizeof(FilmPixel));
  view_ = {pixels_.data(), old.order, old.unitsPerRadiance};
}

void Film::reset(PixelOrder order, float peakRadiance) {
  view_ = {};
  if (!holds(order)) allocate(order.pixelCount());
  device_.zero(pixels_.data(), order.pixelCount() * sizeof(FilmPixel));
  const int peakExponent = std::ilogb(std::clamp(peakRadiance, 0x1p-60F, 0x1p100F));
  view_ = {pixels_.data(), order, std::ldexp(1.0F, 38 - peakExponent)};
}

FilmResolver Film::resolver(uint64_t startedItems, size_t values) const {
  const uint32_t pixels = view_.order.pixelCount();
  if (pixels == 0) throw std::logic_error("No view has been set");
  if (values < size_t{4} * pixels) throw std::invalid_argument("The array is too short for the image");
  return {view_.order, view_.unitsPerRadiance, static_cast<uint32_t>(startedItems / pixels),
          static_cast<uint32_t>(startedItems % pixels)};
}

void Film::readDisplay(uint64_t startedItems, float exposureStops, std::span<uint8_t> rgba) {
  const FilmResolver means = resolver(startedItems, rgba.size());
  for (uint32_t first = 0; first < view_.order.pixelCount(); first += kPixelsPerRead) {
    const uint32_t count = std::min(kPixelsPerRead, view_.order.pixelCount() - first);
    device_.enqueue(DisplayKernel{pixels_.data(), means, std::exp2(exposureStops), first, count, display_.data()});
    device_.finish();
    device_.download(&rgba[size_t{4} * first], display_.data(), count * sizeof(uint32_t));
  }
}

void Film::readLinear(uint64_t startedItems, std::span<float> rgba) const {
  const FilmResolver means = resolver(startedItems, rgba.size());
  HostVector<FilmPixel> sums(std::min(kPixelsPerRead, view_.order.pixelCount()));
  for (uint32_t first = 0; first < view_.order.pixelCount(); first += kPixelsPerRead) {
    const uint32_t count = std::min(kPixelsPerRead, view_.order.pixelCount() - first);
    device_.download(sums.data(), pixels_.data() + first, count * sizeof(FilmPixel));
    for (uint32_t index = 0; index < count; ++index) {
      const Vec4 mean = means.mean(sums[index], first + index);
      memcpy(&rgba[size_t{4} * (first + index)], &mean, sizeof(mean));
    }
  }
}

}  // namespace tessera

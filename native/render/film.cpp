#include "render/film.h"

#include <algorithm>
#include <future>
#include <thread>

#include "render/pixel_runs.h"

namespace tessera {
namespace {

constexpr size_t kFewestStagedPixels = 256;
constexpr size_t kLeastBytesPerCopier = size_t{1} << 20;
constexpr size_t kMostCopiers = 4;

void requireValues(size_t values, size_t needed) {
  if (values < needed) throw std::invalid_argument("The array is too short for the image");
}

/// One core takes over a millisecond to copy a 1080p frame, so a large one is shared out.
void copyFrame(uint8_t* to, std::span<const std::byte> from) {
  const size_t parts = std::clamp<size_t>(
      std::min<size_t>(from.size() / kLeastBytesPerCopier, std::thread::hardware_concurrency()), 1, kMostCopiers);
  const auto copyPart = [=](size_t part) {
    const size_t first = from.size() * part / parts;
    memcpy(to + first, from.data() + first, from.size() * (part + 1) / parts - first);
  };
  std::vector<std::future<void>> others;
  for (size_t part = 1; part < parts; ++part) others.push_back(std::async(copyPart, part));
  copyPart(0);
  for (std::future<void>& other : others) other.get();
}

}  // namespace

Film::Storage::Storage(Device& device, size_t pixels)
    : sums(device, MemoryUse::kFilm, Tier::kFilm, pixels * sizeof(FilmPixel)),
      staging(device, MemoryUse::kFilm, Tier::kFilm,
              std::clamp<size_t>(pixels, kFewestStagedPixels, kPixelsPerRead) * sizeof(uint32_t)),
      activeBlocks(device, MemoryUse::kFilm, Tier::kFilm,
                   (pixels + kBlockPixels - 1) / kBlockPixels * sizeof(uint32_t)) {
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

FilmPixel* Film::wholeSums() {
  flush();
  dropBand();
  return sums();
}

FilmReader Film::reader(uint64_t startedItems) {
  flush();
  const uint32_t pixels = order_.pixelCount();
  return {sums(),
          {order_, unitsPerRadiance_, static_cast<uint32_t>(startedItems / pixels),
           static_cast<uint32_t>(startedItems % pixels)}};
}

void Film::displayRun(DisplayKernel kernel, PixelRun run, std::byte* to) {
  kernel.pixels = run;
  kernel.rgba = storage_.staging.data<uint32_t>();
  device_.enqueue(KernelCall(kernel));
  device_.startReadBack(to, kernel.rgba, run.count * sizeof(uint32_t));
  device_.finish();
}

void Film::readDisplay(const DisplayKernel& kernel, std::span<uint8_t> rgba) {
  requireValues(rgba.size(), size_t{4} * order_.pixelCount());
  started_ = {};
  std::byte* room = device_.readBackRoom(size_t{4} * pixelsPerRun());
  forEachRun(order_.pixelCount(), pixelsPerRun(), [&](PixelRun run) {
    displayRun(kernel, run, room);
    device_.finishReadBack();
    copyFrame(&rgba[size_t{4} * run.first], {room, run.count * sizeof(uint32_t)});
  });
}

void Film::startDisplay(const DisplayKernel& kernel) {
  started_ = {};
  const size_t bytes = size_t{4} * order_.pixelCount();
  std::byte* room = device_.readBackRoom(std::max(bytes, size_t{4} * pixelsPerRun()));
  forEachRun(order_.pixelCount(), pixelsPerRun(),
             [&](PixelRun run) { displayRun(kernel, run, room + size_t{4} * run.first); });
  started_ = {room, bytes};
}

void Film::finishDisplay(std::span<uint8_t> rgba) {
  if (started_.empty()) throw std::logic_error("No picture has been started");
  requireValues(rgba.size(), started_.size());
  device_.finishReadBack();
  copyFrame(rgba.data(), started_);
  started_ = {};
}

void Film::develop(const Developer& developer, std::span<const float> linear, std::span<uint8_t> rgba) {
  requireValues(rgba.size(), linear.size());
  // A pixel takes four words on the way in, and one on the way out.
  const uint32_t mostInRun = pixelsPerRun() / 5;
  auto* floats = storage_.staging.data<Vec4>();
  auto* bytes = reinterpret_cast<uint32_t*>(floats + mostInRun);
  forEachRun(linear.size() / 4, mostInRun, [&](PixelRun run) {
    device_.copy(floats, &linear[size_t{4} * run.first], run.count * sizeof(Vec4));
    runAlone(device_, DevelopKernel{floats, developer, run, bytes});
    device_.copy(&rgba[size_t{4} * run.first], bytes, run.count * sizeof(uint32_t));
  });
}

template <typename Visit>
void Film::forEachValue(uint64_t startedItems, Visit visit) {
  const FilmResolver resolver = reader(startedItems).resolver;
  HostVector<FilmPixel> copied(std::min(kPixelsPerRead, order_.pixelCount()));
  forEachRun(order_.pixelCount(), kPixelsPerRead, [&](PixelRun run) {
    device_.copy(copied.data(), sums() + run.first, run.count * sizeof(FilmPixel));
    for (uint32_t index = 0; index < run.count; ++index)
      visit(run.first + index, resolver.valueOf(copied[index], run.first + index));
  });
}

void Film::readLinear(uint64_t startedItems, std::span<float> rgba) {
  requireValues(rgba.size(), size_t{4} * order_.pixelCount());
  forEachValue(startedItems,
               [&](size_t pixel, const FilmValue& value) { memcpy(&rgba[4 * pixel], &value.mean, sizeof(Vec4)); });
}

void Film::readCounts(uint64_t startedItems, std::span<float> counts) {
  requireValues(counts.size(), order_.pixelCount());
  forEachValue(startedItems,
               [&](size_t pixel, const FilmValue& value) { counts[pixel] = static_cast<float>(value.samples); });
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
  device_.copy(wholeSums() + firstPixel, sums.data(), sums.size());
}

}  // namespace tessera

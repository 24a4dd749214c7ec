#include "scene/cache_files.h"

#include <algorithm>
#include <array>
#include <functional>
#include <stdexcept>

namespace tessera {
namespace {

constexpr uint32_t kLayoutVersion = 1;
constexpr uint32_t kMaxTextureSide = 32768;
constexpr uint32_t kMaxSlots = 65536;

enum PointField : uint32_t { kPointColors = 1, kPointClasses = 2, kPointNormals = 4, kPointIntensities = 8 };

void require(bool holds, const std::string& path, const char* fault) {
  if (!holds) throw std::runtime_error("The cache file " + path + " is damaged: " + fault);
}

/// With no early way out, so that it vectorises.
template <typename T, typename Key = std::identity>
uint32_t largestOf(const T* items, size_t count, Key keyOf = {}) {
  uint32_t most = 0;
  for (size_t index = 0; index < count; ++index) most = std::max<uint32_t>(most, keyOf(items[index]));
  return most;
}

void requireCoordinates(const float* values, size_t count, const std::string& path) {
  // A float's size orders as its bits do, with NaN last.
  const auto sizeOf = [](float coordinate) { return bitCast<uint32_t>(fabsf(coordinate)); };
  require(largestOf(values, count, sizeOf) <= sizeOf(kLargestCoordinate), path, "a position is out of range");
}

size_t uvBytesOf(uint32_t points, uint32_t sections) {
  return (sections & kUv0) != 0 ? roundUp(points * sizeof(Vec2), sizeof(Vec4)) : 0;
}

}  // namespace

CacheFile::CacheFile(const std::string& path, const char* magic) : file_(path) {
  require(file_.bytes().size() >= sizeof(Header), path, "it is cut short");
  const Header words = header();
  require(memcmp(words.data(), magic, 4) == 0 && words[1] == kLayoutVersion, path, "its header is of another kind");
}

CacheFile::Header CacheFile::header() const {
  Header words{};
  memcpy(words.data(), file_.bytes().data(), sizeof(words));
  return words;
}

MeshFile::MeshFile(const std::string& path) : CacheFile(path, "TSMH") {
  const Header words = header();
  vertexCount_ = words[2];
  triangleCount_ = words[3];
  slotCount_ = words[4];
  require(triangleCount_ > 0 && slotCount_ <= kMaxSlots, path, "its counts are out of range");

  size_t offset = 0;
  const auto take = [&]<typename T>(const T*& section, size_t count) {
    require(offset + count * sizeof(T) <= body().size(), path, "it is cut short");
    section = reinterpret_cast<const T*>(body().data() + offset);
    offset += roundUp(count * sizeof(T), sizeof(Vec4));
  };
  take(view_.positions, vertexCount_);
  take(view_.triangles, triangleCount_);
  take(view_.materialSlots, triangleCount_);
  const uint32_t sections = words[5];
  if ((sections & kNormals) != 0) take(view_.normals, vertexCount_);
  if ((sections & kTangents) != 0) take(view_.tangents, vertexCount_);
  if ((sections & kUv0) != 0) take(view_.uvs[0], vertexCount_);
  if ((sections & kUv1) != 0) take(view_.uvs[1], vertexCount_);
  if ((sections & kColors) != 0) take(view_.colors, vertexCount_);
  if ((sections & kUv2) != 0) take(view_.uvs[2], vertexCount_);
  if ((sections & kUv3) != 0) take(view_.uvs[3], vertexCount_);

  requireCoordinates(&view_.positions->x, size_t{3} * vertexCount_, path);
  require(largestOf(&view_.triangles->a, size_t{3} * triangleCount_) < vertexCount_, path, "an index is out of range");
  require(largestOf(view_.materialSlots, triangleCount_) < slotCount_, path, "a material slot is out of range");
}

MeshView MeshFile::viewAt(const std::byte* copy) const {
  const auto moved = [&]<typename T>(const T* section) -> const T* {
    if (section == nullptr) return nullptr;
    return reinterpret_cast<const T*>(copy + (reinterpret_cast<const std::byte*>(section) - body().data()));
  };
  return {{moved(view_.positions), moved(view_.triangles), nullptr},
          moved(view_.materialSlots),
          moved(view_.normals),
          moved(view_.tangents),
          {moved(view_.uvs[0]), moved(view_.uvs[1]), moved(view_.uvs[2]), moved(view_.uvs[3])},
          moved(view_.colors),
          nullptr,
          {}};
}

CloudFile::CloudFile(const std::string& path) : CacheFile(path, "TSPC") {
  const Header words = header();
  const uint32_t fields = words[3];
  hasColors_ = (fields & kPointColors) != 0;
  hasClasses_ = (fields & kPointClasses) != 0;
  source_ = {reinterpret_cast<const uint32_t*>(body().data()), words[2], 3, 0, 0, 0};
  if (hasColors_ || hasClasses_) source_.paintWord = source_.wordsEach++;
  if ((fields & kPointNormals) != 0) source_.normalWord = source_.wordsEach++;
  if ((fields & kPointIntensities) != 0) source_.intensityWord = source_.wordsEach++;
  require(source_.count > 0 && source_.count < kMaxMeshShapes, path, "its count is out of range");
  require(size_t{source_.count} * source_.wordsEach * sizeof(uint32_t) <= body().size(), path, "it is cut short");
}

StrandFile::StrandFile(const std::string& path) : CacheFile(path, "TSST") {
  const Header words = header();
  pointCount_ = words[2];
  sections_ = words[3];
  require(pointCount_ >= 2 && pointCount_ < kMaxMeshShapes, path, "its count is out of range");
  require(pointCount_ * sizeof(Vec4) * (hasColors() ? 2 : 1) + uvBytesOf(pointCount_, sections_) <= body().size(), path,
          "it is cut short");
  const auto* points = reinterpret_cast<const Vec4*>(body().data());
  requireCoordinates(&points->x, size_t{4} * pointCount_, path);
  require(!std::signbit(points[0].w) && std::signbit(points[pointCount_ - 1].w), path,
          "a strand has no start or no end");
}

MeshView StrandFile::viewAt(const std::byte* start, float widthScale) const {
  const std::byte* uvs = start + pointCount_ * sizeof(Vec4);
  MeshView view{};
  view.strands = {reinterpret_cast<const Vec4*>(start), nullptr, widthScale};
  if ((sections_ & kUv0) != 0) view.uvs[0] = reinterpret_cast<const Vec2*>(uvs);
  if (hasColors()) view.colors = reinterpret_cast<const Vec4*>(uvs + uvBytesOf(pointCount_, sections_));
  return view;
}

VolumeFile::VolumeFile(const std::string& path) : CacheFile(path, "TSVL") {
  const Header words = header();
  require(words[2] > 0 && words[2] < 1U << 24 && words[3] <= words[2] && words[4] <= 1, path,
          "its counts are out of range");
  valuesPerBrick_ = VolumeCell::kFieldValues * (1 + words[4]);
  bricks_ = {reinterpret_cast<const uint16_t*>(body().data()), size_t{words[3]} * valuesPerBrick_};
  require(bricks_.size_bytes() + words[2] * sizeof(VolumeCell) <= body().size(), path, "it is cut short");
  cells_ = {reinterpret_cast<const VolumeCell*>(body().data() + bricks_.size_bytes()), words[2]};
  const auto isSound = [mostHeat = static_cast<float>(words[4])](const VolumeCell& cell) {
    return cell.mostDensity >= 0 && cell.mostDensity <= kLargestFloat && cell.mostHeat >= 0 &&
           cell.mostHeat <= mostHeat;
  };
  require(std::all_of(cells_.begin(), cells_.end(), isSound), path, "a cell is out of range");
}

TextureFile::TextureFile(const std::string& path, Format format) : CacheFile(path, "TSTX") {
  const Header words = header();
  width_ = words[2];
  height_ = words[3];
  levelCount_ = words[5];
  require(words[4] == static_cast<uint32_t>(format), path, "its texels are of another format");
  require(std::min({width_, height_, levelCount_}) > 0 && std::max(width_, height_) <= kMaxTextureSide &&
              levelCount_ <= kMaxTextureLevels,
          path, "its size is out of range");
  const size_t texelBytes = format == Format::kBytes ? sizeof(uint32_t) : sizeof(Vec4);
  require(texelsBefore(levelCount_) * texelBytes <= body().size(), path, "it is cut short");
}

size_t TextureFile::texelsBefore(uint32_t level) const {
  size_t texels = 0;
  for (uint32_t finer = 0; finer < level; ++finer) {
    texels += size_t{std::max(width_ >> finer, 1U)} * std::max(height_ >> finer, 1U);
  }
  return texels;
}

}  // namespace tessera

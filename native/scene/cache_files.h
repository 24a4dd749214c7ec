// Reads the scene cache's files. docs/scene-cache.md gives their layout.
#pragma once

#include <array>

#include "host/host_memory.h"
#include "host/mapped_file.h"
#include "kernel/points/cloud_kernels.h"

namespace tessera {

enum Section : uint32_t { kNormals = 1, kTangents = 2, kUv0 = 4, kUv1 = 8, kColors = 16, kUv2 = 32, kUv3 = 64 };

/// A mapped file whose header is of the kind expected.
class CacheFile {
 public:
  /// All that follows the header, as one block.
  std::span<const std::byte> body() const { return file_.bytes().subspan(sizeof(Header)); }
  /// For when it will not be read for a while.
  void dropPages() const { file_.dropPages(); }

 protected:
  using Header = std::array<uint32_t, 16>;

  CacheFile(const std::string& path, const char* magic);
  Header header() const;

 private:
  MappedFile file_;
};

/// A mapped mesh. Opening it checks every index and position, so a damaged file cannot send a kernel astray.
class MeshFile : public CacheFile {
 public:
  explicit MeshFile(const std::string& path);

  uint32_t vertexCount() const { return vertexCount_; }
  uint32_t triangleCount() const { return triangleCount_; }
  uint32_t slotCount() const { return slotCount_; }

  const MeshView& view() const { return view_; }
  /// The view of a copy of `body` that lies at `copy`.
  MeshView viewAt(const std::byte* copy) const;

 private:
  uint32_t vertexCount_ = 0, triangleCount_ = 0, slotCount_ = 0;
  MeshView view_{};
};

/// A mapped point cloud. Its records are made sound as they are read.
class CloudFile : public CacheFile {
 public:
  explicit CloudFile(const std::string& path);

  const CloudSource& source() const { return source_; }
  bool hasColors() const { return hasColors_; }
  bool hasClasses() const { return hasClasses_; }

 private:
  CloudSource source_{};
  bool hasColors_ = false, hasClasses_ = false;
};

/// Mapped strands. Opening it checks every point.
class StrandFile : public CacheFile {
 public:
  explicit StrandFile(const std::string& path);

  uint32_t pointCount() const { return pointCount_; }
  bool hasColors() const { return (sections_ & kColors) != 0; }
  /// The view of `body`, or of a copy that lies at `start`. It has no segments yet.
  MeshView viewAt(const std::byte* start, float widthScale) const;

 private:
  uint32_t pointCount_ = 0, sections_ = 0;
};

/// A mapped volume. Opening it checks every cell; no brick can do harm.
class VolumeFile : public CacheFile {
 public:
  explicit VolumeFile(const std::string& path);

  std::span<const VolumeCell> cells() const { return cells_; }
  std::span<const uint16_t> bricks() const { return bricks_; }
  uint32_t valuesPerBrick() const { return valuesPerBrick_; }

 private:
  std::span<const VolumeCell> cells_;
  std::span<const uint16_t> bricks_;
  uint32_t valuesPerBrick_ = 0;
};

class TextureFile : public CacheFile {
 public:
  enum class Format : uint32_t { kBytes, kFloats };

  TextureFile(const std::string& path, Format format);

  uint32_t width() const { return width_; }
  uint32_t height() const { return height_; }
  uint32_t levelCount() const { return levelCount_; }

  /// How many texels lie before a level. `levelCount` gives them all.
  size_t texelsBefore(uint32_t level) const;

  template <typename Texel>
  std::span<const Texel> texels() const {
    return {reinterpret_cast<const Texel*>(body().data()), texelsBefore(levelCount_)};
  }

 private:
  uint32_t width_ = 0, height_ = 0, levelCount_ = 0;
};

}  // namespace tessera

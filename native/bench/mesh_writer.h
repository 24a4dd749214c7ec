#pragma once

#include <memory>

#include "scene/cache_files.h"

namespace tessera {

/// A mesh in memory. An empty attribute is left out, and with no slots every triangle has slot 0.
struct MeshData {
  std::vector<Vec3> positions;
  std::vector<Corners> triangles;
  std::vector<uint16_t> materialSlots;
  std::vector<Vec3> normals;
  std::vector<Vec4> tangents;
  std::vector<Vec2> uv0, uv1, uv2, uv3;
  std::vector<Vec4> colors;

  void addTriangle(Vec3 a, Vec3 b, Vec3 c) {
    const auto first = static_cast<uint32_t>(positions.size());
    positions.insert(positions.end(), {a, b, c});
    triangles.push_back({first, first + 1, first + 2});
  }
};

/// A new file in the temporary folder, deleted with this.
class TemporaryFile {
 public:
  TemporaryFile(std::span<const uint32_t> header, std::initializer_list<std::span<const std::byte>> sections);
  ~TemporaryFile();
  TemporaryFile(const TemporaryFile&) = delete;
  TemporaryFile& operator=(const TemporaryFile&) = delete;

  const std::string& path() const { return path_; }

 private:
  std::string path_;
};

/// Writes a mesh as the importer would.
std::unique_ptr<TemporaryFile> writeMeshFile(const MeshData& mesh);

}  // namespace tessera

#include "bench/mesh_writer.h"

#include <algorithm>
#include <array>
#include <cstdio>
#include <fstream>

#include "os/os.h"

namespace tessera {

TemporaryFile::TemporaryFile(std::span<const uint32_t> header,
                             std::initializer_list<std::span<const std::byte>> sections)
    : path_(os::createTemporaryFile()) {
  std::ofstream file(path_, std::ios::binary);
  const auto write = [&](std::span<const std::byte> bytes, size_t alignment) {
    file.write(reinterpret_cast<const char*>(bytes.data()), static_cast<std::streamsize>(bytes.size()));
    file << std::string((alignment - bytes.size() % alignment) % alignment, '\0');
  };
  write(std::as_bytes(header), 64);
  for (const std::span<const std::byte> section : sections) write(section, 16);
  if (!file.flush()) throw std::runtime_error("Cannot write " + path_);
}

TemporaryFile::~TemporaryFile() { std::remove(path_.c_str()); }

std::unique_ptr<TemporaryFile> writeMeshFile(const MeshData& mesh) {
  std::vector<uint16_t> slots = mesh.materialSlots;
  slots.resize(mesh.triangles.size());
  const auto bytes = [](const auto& items) { return std::as_bytes(std::span(items)); };
  const auto bit = [](const auto& items, uint32_t value) { return items.empty() ? 0 : value; };
  const std::array header{bitCast<uint32_t>(std::array{'T', 'S', 'M', 'H'}),
                          1U,
                          static_cast<uint32_t>(mesh.positions.size()),
                          static_cast<uint32_t>(mesh.triangles.size()),
                          *std::max_element(slots.begin(), slots.end()) + 1U,
                          bit(mesh.normals, kNormals) | bit(mesh.tangents, kTangents) | bit(mesh.uv0, kUv0) |
                              bit(mesh.uv1, kUv1) | bit(mesh.colors, kColors) | bit(mesh.uv2, kUv2) |
                              bit(mesh.uv3, kUv3)};
  const std::initializer_list<std::span<const std::byte>> sections{
      bytes(mesh.positions), bytes(mesh.triangles), bytes(slots),       bytes(mesh.normals), bytes(mesh.tangents),
      bytes(mesh.uv0),       bytes(mesh.uv1),       bytes(mesh.colors), bytes(mesh.uv2),     bytes(mesh.uv3)};
  return std::make_unique<TemporaryFile>(header, sections);
}

}  // namespace tessera

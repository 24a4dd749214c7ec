#include "scene/compact_form.h"

#include "bvh/mesh_triangles.h"

namespace tessera {
namespace {

constexpr size_t kTrianglesPerCopy = 65536;

/// Keeps a tree's tags in main memory, from the first time that it is made compact.
class TagKeeper {
 public:
  TagKeeper(Device& device, std::shared_ptr<const MeshFile> file, std::span<const Triangle> first)
      : device_(device), file_(std::move(file)), first_(first) {}

  void learnFrom(const MovableBlock& triangles) {
    if (!tags_.empty()) return;
    HostVector<uint32_t> tags(triangles.bytes() / sizeof(Triangle));
    forEachCopy(tags.size(), [&](size_t start, std::span<Triangle> some) {
      if (triangles.data() != nullptr) device_.copy(some.data(), triangles.data<Triangle>() + start, some.size_bytes());
      const Triangle* from = triangles.data() != nullptr ? some.data() : &first_[start];
      for (size_t index = 0; index < some.size(); ++index) tags[start + index] = from[index].rows[0].tag;
    });
    tags_ = std::move(tags);
  }

  void writeTags(std::byte* to) const { device_.copy(to, tags_.data(), std::span(tags_).size_bytes()); }

  void writeTriangles(std::byte* to) const {
    const MeshTriangles mesh(file_->view(), file_->triangleCount());
    forEachCopy(tags_.size(), [&](size_t start, std::span<Triangle> some) {
      for (size_t index = 0; index < some.size(); ++index)
        some[index] = mesh.shape(tags_[start + index] % kMaxMeshShapes);
      device_.copy(to + start * sizeof(Triangle), some.data(), some.size_bytes());
    });
    file_->dropPages();
  }

 private:
  template <typename Visit>
  static void forEachCopy(size_t count, Visit visit) {
    UnfilledVector<Triangle> some(std::min(count, kTrianglesPerCopy));
    for (size_t start = 0; start < count; start += some.size())
      visit(start, std::span(some).first(std::min(some.size(), count - start)));
  }

  Device& device_;
  std::shared_ptr<const MeshFile> file_;
  std::span<const Triangle> first_;
  HostVector<uint32_t> tags_;
};

}  // namespace

MovableBlock::CompactForm compactFormOf(Device& device, size_t triangleBytes, std::shared_ptr<const MeshFile> file,
                                        std::span<const Triangle> first) {
  const auto keeper = std::make_shared<TagKeeper>(device, std::move(file), first);
  const auto sourceOf = [keeper](const MovableBlock& block, bool compact) -> MovableBlock::Source {
    keeper->learnFrom(block);
    return {[keeper, compact](std::byte* to) { compact ? keeper->writeTags(to) : keeper->writeTriangles(to); }, true};
  };
  return {triangleBytes / sizeof(Triangle) * sizeof(uint32_t), sourceOf};
}

}  // namespace tessera

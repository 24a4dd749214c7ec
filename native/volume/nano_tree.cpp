#include "volume/nano_tree.h"

#include <nanovdb/NanoVDB.h>

#include <cstring>
#include <type_traits>

#include "volume/refusal.h"

namespace tessera::volume {
namespace {

/// An aligned copy of a part of a grid. `kExtra` is room for what follows it.
template <typename Part, size_t kExtra = 0>
class NanoCopy {
 public:
  NanoCopy(Bytes grid, uint64_t offset, size_t size = sizeof(Part)) {
    if (offset > grid.size() || size > grid.size() - offset) throw damaged("a node lies outside its grid");
    std::memcpy(bytes_, grid.data() + offset, size);
  }
  const Part* operator->() const { return reinterpret_cast<const Part*>(bytes_); }

 private:
  alignas(Part) char bytes_[sizeof(Part) + kExtra];
};

using NanoHeader = NanoCopy<nanovdb::GridData>;
using NanoTreeHeader = NanoCopy<nanovdb::TreeData<3>>;

VoxelSpace spaceOf(const nanovdb::Map& map) {
  const auto vector = [](const Point& p) { return nanovdb::Vec3d(p[0], p[1], p[2]); };
  const auto point = [](const nanovdb::Vec3d& p) { return Point{p[0], p[1], p[2]}; };
  return {.toFile = [=](const Point& p) { return point(map.applyMap(vector(p))); },
          .fromFile = [=](const Point& p) { return point(map.applyInverseMap(vector(p))); }};
}

template <typename Stored>
class NanoWalk {
 public:
  NanoWalk(Bytes grid, const Progress& progress) : grid_(grid), progress_(progress) {}

  Field read(const NanoHeader& header) {
    using Root = typename nanovdb::NanoRoot<Stored>::DataType;
    using Upper = nanovdb::NanoUpper<Stored>;
    const uint64_t offset =
        sizeof(nanovdb::GridData) + NanoTreeHeader(grid_, sizeof(nanovdb::GridData))->mNodeOffset[3];
    const NanoCopy<Root> root(grid_, offset);
    const bool isLevelSet = header->mGridClass == nanovdb::GridClass::LevelSet;
    field_ = Field(spaceOf(header->mMap), isLevelSet, static_cast<float>(root->mBackground));
    for (uint64_t slot = 0; slot < root->mTableSize; ++slot) {
      const NanoCopy<typename Root::Tile> tile(grid_, offset + sizeof(Root) + slot * sizeof(typename Root::Tile));
      const Index origin{tile->origin()[0], tile->origin()[1], tile->origin()[2]};
      if (tile->isChild())
        readNode<Upper>(offset + tile->child, origin);
      else
        field_.addTile(origin, Upper::DIM, static_cast<float>(tile->value), tile->isActive());
    }
    return std::move(field_);
  }

 private:
  /// Nodes that are shared could make a small file endless.
  void countBytes(size_t bytes) {
    seenBytes_ += bytes;
    if (seenBytes_ > grid_.size()) throw damaged("its nodes overlap");
    progress_(static_cast<double>(seenBytes_) / static_cast<double>(grid_.size()));
  }

  template <typename Node>
  void readNode(uint64_t offset, const Index& origin) {
    using Child = typename Node::ChildNodeType;
    const auto copy = std::make_unique<NanoCopy<typename Node::DataType>>(grid_, offset);
    const auto& node = *copy;
    countBytes(sizeof(Node));
    for (uint32_t slot = 0; slot < Node::SIZE; ++slot) {
      const Index at = plus(origin, times(placeOf(slot, Node::LOG2DIM), Child::DIM));
      if (!node->isChild(slot)) {
        field_.addTile(at, Child::DIM, static_cast<float>(node->getValue(slot)), node->isActive(slot));
      } else if constexpr (Child::LEVEL > 0) {
        readNode<Child>(offset + node->mTable[slot].child, at);
      } else {
        readLeaf(offset + node->mTable[slot].child, at);
      }
    }
  }

  void readLeaf(uint64_t offset, const Index& origin) {
    using Leaf = typename nanovdb::NanoLeaf<Stored>::DataType;
    constexpr size_t kMostCodeBytes = 2 * kBlockVoxels;
    size_t size = sizeof(Leaf);
    if constexpr (std::is_same_v<Stored, nanovdb::FpN>) size = NanoCopy<Leaf>(grid_, offset)->memUsage();
    if (size > sizeof(Leaf) + kMostCodeBytes) throw damaged("a leaf has more than 16 bits for a voxel");
    const NanoCopy<Leaf, kMostCodeBytes> leaf(grid_, offset, size);
    countBytes(size);
    Voxels values;
    std::bitset<kBlockVoxels> active;
    for (uint32_t slot = 0; slot < kBlockVoxels; ++slot) {
      values[slot] = static_cast<float>(leaf->getValue(slot));
      active[slot] = leaf->mValueMask.isOn(slot);
    }
    field_.addLeaf(origin, values, active);
  }

  Bytes grid_;
  const Progress& progress_;
  Field field_;
  uint64_t seenBytes_ = 0;
};

}  // namespace

GridInfo describeNanoGrid(uint32_t type, uint32_t gridClass, uint64_t activeVoxels) {
  using Type = nanovdb::GridType;
  const auto known = static_cast<Type>(type);
  return {.name = "",
          .type = known < Type::End ? nanovdb::toStr(known) : "type " + std::to_string(type),
          .creator = "",
          .isScalar = known == Type::Float || known == Type::Double || (known >= Type::Fp4 && known <= Type::FpN),
          .isLevelSet = static_cast<nanovdb::GridClass>(gridClass) == nanovdb::GridClass::LevelSet,
          .isEmpty = activeVoxels == 0};
}

GridInfo describeNanoGrid(Bytes grid, uint64_t& gridBytes) {
  constexpr size_t kHeadBytes = sizeof(nanovdb::GridData) + sizeof(nanovdb::TreeData<3>);
  if (grid.size() < kHeadBytes) throw cutShort(kHeadBytes, grid.size());
  const NanoHeader header(grid, 0);
  checkNanoVersion(header->mVersion.id());
  gridBytes = header->mGridSize;
  if (gridBytes < kHeadBytes) throw damaged("a grid is smaller than its header");
  GridInfo info = describeNanoGrid(static_cast<uint32_t>(header->mGridType), static_cast<uint32_t>(header->mGridClass),
                                   NanoTreeHeader(grid, sizeof(nanovdb::GridData))->mVoxelCount);
  info.name.assign(header->mGridName, strnlen(header->mGridName, sizeof(header->mGridName)));
  return info;
}

void checkNanoVersion(uint32_t version) {
  const uint32_t major = version >> 21U;
  if (major == NANOVDB_MAJOR_VERSION_NUMBER) return;
  throw Refusal("it is in version " + std::to_string(major) + " of the format, and Tessera reads version " +
                std::to_string(NANOVDB_MAJOR_VERSION_NUMBER));
}

Field readNanoGrid(Bytes grid, const Progress& progress) {
  const NanoHeader header(grid, 0);
  switch (header->mGridType) {
    case nanovdb::GridType::Float: return NanoWalk<float>(grid, progress).read(header);
    case nanovdb::GridType::Double: return NanoWalk<double>(grid, progress).read(header);
    case nanovdb::GridType::Fp4: return NanoWalk<nanovdb::Fp4>(grid, progress).read(header);
    case nanovdb::GridType::Fp8: return NanoWalk<nanovdb::Fp8>(grid, progress).read(header);
    case nanovdb::GridType::Fp16: return NanoWalk<nanovdb::Fp16>(grid, progress).read(header);
    case nanovdb::GridType::FpN: return NanoWalk<nanovdb::FpN>(grid, progress).read(header);
    default: throw damaged("a grid is not of the type that is listed for it");
  }
}

}  // namespace tessera::volume

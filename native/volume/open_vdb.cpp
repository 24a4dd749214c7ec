// Reads .vdb files. No other file includes OpenVDB's headers, which are slow to compile.
#include <openvdb/io/Archive.h>
#include <openvdb/io/GridDescriptor.h>
#include <openvdb/openvdb.h>

#include <istream>
#include <streambuf>

#include "volume/grid_file.h"
#include "volume/refusal.h"

namespace tessera::volume {
namespace {

/// OpenVDB 13 added this kind of grid, and with it file version 225, which changes nothing else.
using HalfGrid = openvdb::Grid<openvdb::tree::Tree4<openvdb::math::half, 5, 4, 3>::Type>;
constexpr uint32_t kNewestVdbVersion = 225;

/// Throws on a read past its end, which the library would not notice.
class VdbBytes : public std::streambuf {
 public:
  explicit VdbBytes(Bytes bytes) {
    char* first = const_cast<char*>(bytes.data());
    setg(first, first, first + bytes.size());
  }

  int64_t position() const { return gptr() - eback(); }
  int64_t size() const { return egptr() - eback(); }

  std::function<void()> onRead = [] {};

 protected:
  int_type underflow() override { throw cutShort(size() + 1, size()); }

  std::streamsize xsgetn(char* into, std::streamsize count) override {
    const char* from = gptr();
    seekpos(position() + count, std::ios::in);
    std::copy(from, static_cast<const char*>(gptr()), into);
    onRead();
    return count;
  }

  pos_type seekpos(pos_type to, std::ios::openmode /*mode*/) override {
    if (to < 0) throw damaged("it points to before its start");
    if (to > size()) throw cutShort(to, size());
    setg(eback(), eback() + to, egptr());
    return to;
  }

  pos_type seekoff(off_type by, std::ios::seekdir from, std::ios::openmode mode) override {
    if (from == std::ios::beg) return seekpos(by, mode);
    return seekpos(by + (from == std::ios::cur ? position() : size()), mode);
  }
};

Index indexOf(const openvdb::Coord& at) { return {at.x(), at.y(), at.z()}; }

VoxelSpace spaceOf(const openvdb::math::Transform::ConstPtr& transform) {
  const auto point = [](const openvdb::Vec3d& p) { return Point{p.x(), p.y(), p.z()}; };
  return {.toFile = [=](const Point& p) { return point(transform->indexToWorld(openvdb::Vec3d(p.data()))); },
          .fromFile = [=](const Point& p) { return point(transform->worldToIndex(openvdb::Vec3d(p.data()))); },
          .isAffine = transform->isLinear()};
}

/// Frees each leaf's values once they are copied, so that a large grid is not held twice.
template <typename Node>
void drainNode(Node& node, int childSide, Field& field) {
  if constexpr (Node::LEVEL == 0) {
    Voxels values;
    std::bitset<kBlockVoxels> active;
    const auto* saved = node.buffer().data();
    for (openvdb::Index slot = 0; slot < kBlockVoxels; ++slot) {
      values[slot] = static_cast<float>(saved[slot]);
      active[slot] = node.isValueOn(slot);
    }
    typename Node::Buffer(openvdb::PartialCreate(), saved[0]).swap(node.buffer());
    field.addLeaf(indexOf(node.origin()), values, active);
  } else {
    for (auto tile = node.cbeginValueOn(); tile; ++tile)
      field.addTile(indexOf(tile.getCoord()), childSide, static_cast<float>(*tile), true);
    // Below the root, this iterator visits the children too.
    for (auto tile = node.cbeginValueOff(); tile; ++tile) {
      if constexpr (Node::LEVEL < 3) {
        if (node.isChildMaskOn(tile.pos())) continue;
      }
      field.addTile(indexOf(tile.getCoord()), childSide, static_cast<float>(*tile), false);
    }
    using Child = typename Node::ChildNodeType;
    for (auto child = node.beginChildOn(); child; ++child) drainNode(*child, Child::getChildDim(), field);
  }
}

template <typename Grid>
Field drainGrid(openvdb::GridBase& base, const VoxelSpace& space, bool isLevelSet) {
  auto& root = static_cast<Grid&>(base).tree().root();
  Field field(space, isLevelSet, static_cast<float>(root.background()));
  drainNode(root, Grid::TreeType::RootNodeType::ChildNodeType::DIM, field);
  return field;
}

std::string creatorOf(const openvdb::MetaMap& metadata) {
  if (const auto creator = metadata["creator"]) return creator->str();
  // Blender's fluid caches name no creator, but its solver adds this.
  return metadata["file_base_resolution"] ? "Mantaflow" : "";
}

/// The library's own readers take only a whole file on disk, or else read every grid.
class VdbFile : public GridFile, private openvdb::io::Archive {
 public:
  explicit VdbFile(Bytes bytes) : bytes_(bytes), stream_(&bytes_) {
    stream_.exceptions(std::ios::badbit | std::ios::failbit);
    readHeader(stream_);
    if (fileVersion() > kNewestVdbVersion) {
      throw Refusal("it is in version " + std::to_string(fileVersion()) + " of the format, and Tessera reads up to " +
                    std::to_string(kNewestVdbVersion));
    }
    openvdb::io::setStreamMetadataPtr(stream_, streamMetadata_, /*transfer=*/false);
    openvdb::io::setVersion(stream_, libraryVersion(), fileVersion());
    openvdb::io::setDataCompression(stream_, compression());
    openvdb::MetaMap metadata;
    metadata.readMeta(stream_);
    for (int32_t left = readGridCount(stream_); left > 0; --left) listGrid(creatorOf(metadata));
  }

  Field read(size_t grid, const Progress& progress) override {
    const openvdb::io::GridDescriptor& entry = entries_.at(grid);
    openvdb::GridBase::Ptr base = load(entry, progress);
    const VoxelSpace space = spaceOf(base->constTransformPtr());
    if (entry.isInstance()) base = load(parentOf(entry), progress);
    const bool isLevelSet = grids[grid].isLevelSet;
    if (base->isType<openvdb::FloatGrid>()) return drainGrid<openvdb::FloatGrid>(*base, space, isLevelSet);
    if (base->isType<openvdb::DoubleGrid>()) return drainGrid<openvdb::DoubleGrid>(*base, space, isLevelSet);
    if (base->isType<HalfGrid>()) return drainGrid<HalfGrid>(*base, space, isLevelSet);
    throw damaged("a grid shares the values of a grid of another type");
  }

 private:
  /// Null for a type that the library does not know.
  openvdb::GridBase::Ptr readEntry(openvdb::io::GridDescriptor& entry) {
    try {
      return entry.read(stream_);
    } catch (const openvdb::LookupError&) {
      if (!inputHasGridOffsets()) throw Refusal("it has a grid of the unknown type " + entry.gridType());
      std::array<int64_t, 3> offsets{};
      stream_.read(reinterpret_cast<char*>(offsets.data()), sizeof(offsets));
      entry.setEndPos(offsets[2]);
      return nullptr;
    }
  }

  void listGrid(const std::string& fileCreator) {
    openvdb::io::GridDescriptor& entry = entries_.emplace_back();
    const openvdb::GridBase::Ptr base = readEntry(entry);
    GridInfo& info = grids.emplace_back(GridInfo{entry.gridName(), entry.gridType(), fileCreator});
    entry.setGridPos(bytes_.position());
    if (!inputHasGridOffsets()) {
      readGrid(base, entry, stream_);
      entry.setEndPos(bytes_.position());
    } else if (base) {
      readGridCompression(stream_);
      base->readMeta(stream_);
    }
    if (entry.getEndPos() < bytes_.position()) throw damaged("a grid ends before it starts");
    entry.seekToEnd(stream_);
    if (!base) return;
    info.type = base->valueType();
    info.isScalar =
        base->isType<openvdb::FloatGrid>() || base->isType<openvdb::DoubleGrid>() || base->isType<HalfGrid>();
    info.isLevelSet = base->getGridClass() == openvdb::GRID_LEVEL_SET;
    const auto voxels = (*base)[openvdb::GridBase::META_FILE_VOXEL_COUNT];
    info.isEmpty = voxels && !voxels->asBool();
    if (info.creator.empty()) info.creator = creatorOf(*base);
  }

  const openvdb::io::GridDescriptor& parentOf(const openvdb::io::GridDescriptor& instance) const {
    for (const auto& entry : entries_)
      if (entry.uniqueName() == instance.instanceParentName()) return entry;
    throw damaged("a grid shares the values of a grid that is not there");
  }

  openvdb::GridBase::Ptr load(const openvdb::io::GridDescriptor& entry, const Progress& progress) {
    openvdb::GridBase::Ptr base = openvdb::GridBase::createGrid(entry.gridType());
    base->setSaveFloatAsHalf(entry.saveFloatAsHalf());
    entry.seekToGrid(stream_);
    const auto length = static_cast<double>(entry.getEndPos() - entry.getGridPos());
    bytes_.onRead = [this, progress, length, start = entry.getGridPos()] {
      progress(static_cast<double>(bytes_.position() - start) / length);
    };
    readGrid(base, entry, stream_);
    return base;
  }

  VdbBytes bytes_;
  std::istream stream_;
  openvdb::io::StreamMetadata::Ptr streamMetadata_ = std::make_shared<openvdb::io::StreamMetadata>();
  std::vector<openvdb::io::GridDescriptor> entries_;
};

}  // namespace

std::unique_ptr<GridFile> openVdb(Bytes bytes) {
  openvdb::initialize();
  if (!HalfGrid::isRegistered()) HalfGrid::registerGrid();
  return std::make_unique<VdbFile>(bytes);
}

}  // namespace tessera::volume

// Reads .nvdb files: segments that each list their grids, or bare grids one after another.
// The library's own reader knows only the magic number of its release, and checks no size.
#include <blosc.h>
#include <zlib.h>

#include <cstring>
#include <string_view>

#include "volume/grid_file.h"
#include "volume/nano_tree.h"
#include "volume/refusal.h"

namespace tessera::volume {
namespace {

enum class NanoCodec : uint16_t { None, Zip, Blosc };

struct NanoSegment {
  char magic[8];
  uint32_t version;
  uint16_t gridCount;
  NanoCodec codec;
};

/// The grid's name follows it.
struct NanoListing {
  uint64_t gridBytes, storedBytes, nameHash, activeVoxels;
  uint32_t type, gridClass;
  char boundsAndVoxelSize[96];
  uint32_t nameBytes;
  char countsAndVersion[36];
};
static_assert(sizeof(NanoSegment) == 16 && sizeof(NanoListing) == 176);

/// Neither codec packs better than this.
constexpr uint64_t kBestPacking = 1032;

class ByteCursor {
 public:
  explicit ByteCursor(Bytes bytes) : bytes_(bytes) {}

  Bytes rest() const { return bytes_.subspan(position_); }
  Bytes take(uint64_t count) {
    if (count > rest().size()) throw cutShort(std::max(count, position_ + count), bytes_.size());
    position_ += count;
    return bytes_.subspan(position_ - count, count);
  }
  template <typename Record>
  Record take() {
    Record record;
    std::memcpy(&record, take(sizeof(record)).data(), sizeof(record));
    return record;
  }

 private:
  Bytes bytes_;
  uint64_t position_ = 0;
};

/// The size that the piece unpacks to, or 0 if it does not.
size_t unpackPiece(NanoCodec codec, Bytes piece, std::span<char> into) {
  size_t size = into.size();
  if (codec == NanoCodec::Zip) {
    const auto* packed = reinterpret_cast<const Bytef*>(piece.data());
    return uncompress(reinterpret_cast<Bytef*>(into.data()), &size, packed, piece.size()) == Z_OK ? size : 0;
  }
  if (blosc_cbuffer_validate(piece.data(), piece.size(), &size) != 0 || size > into.size()) return 0;
  return static_cast<size_t>(std::max(0, blosc_decompress_ctx(piece.data(), into.data(), size, 1)));
}

struct StoredGrid {
  Bytes stored;
  NanoCodec codec;
  uint64_t gridBytes;

  /// Each piece follows its size.
  std::vector<char> unpack() const {
    if (gridBytes / kBestPacking > stored.size()) throw damaged("a grid is larger than its data can hold");
    std::vector<char> grid(gridBytes);
    ByteCursor cursor(stored);
    for (std::span<char> left = grid; !left.empty();) {
      const size_t size = unpackPiece(codec, cursor.take(cursor.take<uint64_t>()), left);
      if (size == 0) throw damaged("a grid does not unpack");
      left = left.subspan(size);
    }
    return grid;
  }
};

class NanoFile : public GridFile {
 public:
  explicit NanoFile(Bytes bytes) {
    for (ByteCursor cursor(bytes); !cursor.rest().empty();) {
      ByteCursor ahead = cursor;
      const auto segment = ahead.take<NanoSegment>();
      const std::string_view magic(segment.magic, sizeof(segment.magic));
      if (!magic.starts_with("NanoVDB")) throw damaged("something other than a grid follows a grid");
      if (magic.back() == '1' || (magic.back() == '0' && isBareGrid(segment, ahead)))
        listBareGrid(cursor);
      else
        listSegment(cursor);
    }
  }

  Field read(size_t grid, const Progress& progress) override {
    const StoredGrid& found = stored_.at(grid);
    return found.codec == NanoCodec::None ? readNanoGrid(found.stored, progress)
                                          : readNanoGrid(found.unpack(), progress);
  }

 private:
  /// Older releases give both one magic number. A grid has a checksum where a segment has its version, and then its
  /// own.
  static bool isBareGrid(const NanoSegment& segment, ByteCursor after) {
    const auto isCurrent = [](uint32_t version) { return version >> 21U == 32; };
    return !(isCurrent(segment.version) && segment.codec <= NanoCodec::Blosc) && isCurrent(after.take<uint32_t>());
  }

  void listBareGrid(ByteCursor& cursor) {
    uint64_t gridBytes = 0;
    grids.push_back(describeNanoGrid(cursor.rest(), gridBytes));
    stored_.push_back({cursor.take(gridBytes), NanoCodec::None, gridBytes});
  }

  void listSegment(ByteCursor& cursor) {
    const auto segment = cursor.take<NanoSegment>();
    checkNanoVersion(segment.version);
    if (segment.codec > NanoCodec::Blosc) throw Refusal("it is packed with a codec other than zip and blosc");
    std::vector<NanoListing> listings;
    while (listings.size() < segment.gridCount) {
      const NanoListing& listing = listings.emplace_back(cursor.take<NanoListing>());
      const Bytes name = cursor.take(listing.nameBytes);
      grids.push_back(describeNanoGrid(listing.type, listing.gridClass, listing.activeVoxels));
      grids.back().name.assign(name.data(), strnlen(name.data(), name.size()));
    }
    for (const NanoListing& listing : listings)
      stored_.push_back({cursor.take(listing.storedBytes), segment.codec, listing.gridBytes});
  }

  std::vector<StoredGrid> stored_;
};

}  // namespace

std::unique_ptr<GridFile> openNanoVdb(Bytes bytes) { return std::make_unique<NanoFile>(bytes); }

}  // namespace tessera::volume

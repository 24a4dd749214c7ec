#include "scene/volume.h"

#include "bvh/box_tree.h"
#include "scene/table.h"

namespace tessera {
namespace {

/// Its pages of bricks compete for the device as the levels of textures do, by how often they are read.
class DeviceVolume final : public Geometry {
 public:
  DeviceVolume(Device& device, const std::shared_ptr<const VolumeFile>& file,
               const std::shared_ptr<const WideTree>& tree)
      : Geometry(std::make_shared<DeviceTree>(device, tree)),
        device_(device),
        file_(file),
        cells_(blockFromFile(device, MemoryUse::kAccelerationStructure, Tier::kShapes, file, file->cells())) {
    const size_t pageValues = size_t{VolumePage::kBricks} * file->valuesPerBrick();
    for (std::span<const uint16_t> rest = file->bricks(); !rest.empty();
         rest = rest.subspan(std::min(pageValues, rest.size())))
      pages_.push_back(blockFromFile(device, MemoryUse::kTextures, Tier::kTextures, file,
                                     rest.first(std::min(pageValues, rest.size()))));
    table_.items.resize(pages_.size());
    reads_.items.resize(pages_.size());
    table_.seal(device, MemoryUse::kTextures);
    reads_.seal(device, MemoryUse::kTextures);
  }

  GeometryKind kind() const override { return GeometryKind::kVolume; }
  uint32_t shapeCount() const override { return static_cast<uint32_t>(file_->cells().size()); }

  MeshView view(uint64_t* reads) const override {
    MeshView view{};
    view.reads = reads;
    view.volume = {cells_.data<VolumeCell>(),
                   reinterpret_cast<const uint32_t*>(tree_->shapes()),
                   table_.data(),
                   static_cast<uint32_t>(file_->bricks().size() / file_->valuesPerBrick()),
                   file_->valuesPerBrick(),
                   largest(tree_->bounds().size())};
    return view;
  }

  void listBlocks(Blocks& list) override {
    tree_->listBlocks(list);
    list.insert(list.end(), {&cells_, &table_.block, &reads_.block});
    for (MovableBlock& page : pages_) list.push_back(&page);
  }

  void bind() override {
    for (size_t page = 0; page < pages_.size(); ++page)
      table_.items[page] = {pages_[page].data<uint16_t>(), reads_.data() + page};
    table_.write(device_);
    reads_.write(device_);
  }

  void noteReads(double /*hits*/, double paths) override {
    HostVector<uint64_t> counts(pages_.size());
    device_.copy(counts.data(), reads_.data(), reads_.block.bytes());
    reads_.write(device_);
    for (size_t page = 0; page < pages_.size(); ++page)
      pages_[page].noteReads(static_cast<double>(counts[page]) / paths);
  }

 private:
  Device& device_;
  std::shared_ptr<const VolumeFile> file_;
  MovableBlock cells_;
  std::vector<MovableBlock> pages_;
  Table<VolumePage> table_;
  Table<uint64_t> reads_;
};

}  // namespace

GeometryMaker prepareVolume(std::shared_ptr<const VolumeFile> file, BuildJob& job) {
  const std::span<const VolumeCell> cells = file->cells();
  const auto boxOf = [cells](uint32_t cell) {
    return Box{cells[cell].corner(), cells[cell].corner() + splat(VolumeCell::kSide)};
  };
  const auto tree = std::make_shared<const WideTree>(buildTreeOfBoxes(static_cast<uint32_t>(cells.size()), boxOf, job));
  return [file = std::move(file), tree](Device& device) { return std::make_shared<DeviceVolume>(device, file, tree); };
}

}  // namespace tessera

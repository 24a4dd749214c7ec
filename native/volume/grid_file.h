#pragma once
#include <functional>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "volume/field.h"

namespace tessera::volume {

using Bytes = std::span<const char>;
/// Is told the share that is done.
using Progress = std::function<void(double)>;

struct GridInfo {
  std::string name;
  /// The format's word for its values.
  std::string type;
  /// The program that wrote it, where it says.
  std::string creator;
  /// It has one real number for each voxel. No other grid can be read.
  bool isScalar = false;
  bool isLevelSet = false;
  /// It says that it has no active voxels.
  bool isEmpty = false;
};

/// The grids of a file, whose bytes must outlast it. A bad file is a Refusal.
class GridFile {
 public:
  virtual ~GridFile() = default;
  virtual Field read(size_t grid, const Progress& progress) = 0;

  std::vector<GridInfo> grids;
};

std::unique_ptr<GridFile> openVdb(Bytes bytes);
std::unique_ptr<GridFile> openNanoVdb(Bytes bytes);

}  // namespace tessera::volume

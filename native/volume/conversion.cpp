#include "volume/conversion.h"

#include <iostream>
#include <system_error>

#include "os/os.h"
#include "volume/cell_writer.h"
#include "volume/grid_file.h"
#include "volume/messages.h"
#include "volume/refusal.h"
#include "volume/resample.h"

namespace tessera::volume {
namespace {

/// The mapping lasts as long as the process.
Bytes mapRange(const char* path, uint64_t start, uint64_t size) {
  try {
    return {static_cast<const char*>(os::File(path).map(start + size)) + start, size};
  } catch (const std::system_error& error) {
    throw Refusal("it cannot be read: " + error.code().message());
  }
}

/// The content decides, whatever the file's name.
std::unique_ptr<GridFile> openGrids(Bytes bytes) {
  const std::string_view content(bytes.data(), bytes.size());
  if (content.starts_with(" BDV")) return openVdb(bytes);
  if (content.starts_with("NanoVDB")) return openNanoVdb(bytes);
  throw Refusal("it does not start as an OpenVDB or NanoVDB file does");
}

std::string describeGrid(const GridInfo& grid) {
  return json::object({{"name", json::text(grid.name)},
                       {"type", json::text(grid.type)},
                       {"creator", json::text(grid.creator)},
                       {"isScalar", json::flag(grid.isScalar)},
                       {"isLevelSet", json::flag(grid.isLevelSet)},
                       {"isEmpty", json::flag(grid.isEmpty)}});
}

std::string describeField(const Field& field, bool isResampled) {
  return json::object({{"greatest", json::number(field.grid.greatest())},
                       {"background", json::number(field.background)},
                       {"negatives", std::to_string(field.negatives)},
                       {"notNumbers", std::to_string(field.notNumbers)},
                       {"isResampled", json::flag(isResampled)}});
}

Field readField(GridFile& file, int64_t grid, const Progress& progress) {
  return grid < 0 ? Field(VoxelSpace::ofCubes(1), false, 0) : file.read(static_cast<size_t>(grid), progress);
}

void convertGrids(GridFile& file, std::FILE* output) {
  send("grids", json::list(file.grids, describeGrid));
  int64_t densityGrid = -1;
  int64_t heatGrid = -1;
  if (!(std::cin >> densityGrid >> heatGrid)) return;
  const double split = heatGrid < 0 ? 0.5 : 0.25;
  Field density = readField(file, densityGrid, progressBetween(0, split));
  Field heat = readField(file, heatGrid, progressBetween(split, 0.5));
  const VoxelSpace space = affineSpaceFor(density.grid.bounds().isEmpty() ? heat : density);
  const bool isDensityMoved = moveToSpace(density, space, progressBetween(0.5, 0.55));
  const bool isHeatMoved = moveToSpace(heat, space, progressBetween(0.55, 0.6));
  const WrittenCells written = writeCells(density.grid, heat.grid, space.voxelSize(), output, progressBetween(0.6, 1));
  if (std::fflush(output) != 0) throw std::runtime_error("the output was cut off");
  send("written", json::object({{"cells", std::to_string(written.cells)},
                                {"bricks", std::to_string(written.bricks)},
                                {"transform", json::list(space.around(written.origin), json::number)},
                                {"bounds", json::object({{"min", json::list(written.low, json::number)},
                                                         {"max", json::list(written.high, json::number)}})},
                                {"density", describeField(density, isDensityMoved)},
                                {"heat", describeField(heat, isHeatMoved)}}));
}

}  // namespace

bool convert(const char* path, uint64_t start, uint64_t size, std::FILE* output) {
  try {
    convertGrids(*openGrids(mapRange(path, start, size)), output);
    return true;
  } catch (const Refusal& refusal) {
    send("refusal", json::text(refusal.what()));
  } catch (const std::bad_alloc&) {
    send("refusal", json::text("it is damaged, or needs more memory than there is"));
  } catch (const std::exception& error) {
    // The library's messages may quote any amount of the file.
    send("refusal", json::text(damaged(std::string(error.what()).substr(0, 200)).what()));
  }
  return false;
}

}  // namespace tessera::volume

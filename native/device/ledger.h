#pragma once

#include <array>
#include <cstddef>
#include <cstdint>

#include "device/device_errors.h"

namespace tessera {

enum class MemoryUse : uint8_t {
  kContext,
  kLocalMemory,
  kAccelerationStructure,
  kGeometry,
  kTextures,
  kPaths,
  kFilm,
  kDenoiser
};

/// As the statistics name them, in MemoryUse's order.
inline constexpr std::array kMemoryUseNames{
    "context", "localMemory", "accelerationStructure", "geometry", "textures", "paths", "film", "denoiser"};

/// Kernels read both: the device's own memory, and host memory that is mapped into it.
enum class Place : uint8_t { kDevice, kHost };

/// Counts every byte that kernels can reach by its use and place, and refuses what would pass the device's budget.
class Ledger {
 public:
  /// Bytes on the books until it is destroyed.
  class Charge {
   public:
    Charge() = default;
    Charge(Charge&& other) noexcept { swap(other); }
    Charge& operator=(Charge other) noexcept {
      swap(other);
      return *this;
    }
    ~Charge();

    size_t bytes() const { return bytes_; }

   private:
    friend Ledger;
    Charge(size_t* account, size_t bytes) : account_(account), bytes_(bytes) {}
    void swap(Charge& other) noexcept;

    size_t* account_ = nullptr;
    size_t bytes_ = 0;
  };

  Ledger() = default;
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  /// Throws OutOfDeviceMemory, and then changes nothing.
  Charge charge(MemoryUse use, size_t bytes, Place place = Place::kDevice);
  /// For what the driver has taken already.
  Charge chargeAnyway(MemoryUse use, size_t bytes, Place place = Place::kDevice);

  /// It may be under what is in use, and then the caller must free the difference.
  void setBudget(size_t bytes) { budgetBytes_ = bytes; }
  /// What the driver takes beyond the bytes asked for: the rest of its pages, and page tables. It counts as context.
  void setOverhead(size_t bytes) { overheadBytes_ = bytes; }
  void notePeak();
  void resetPeak() { peakBytes_ = usedBytes(); }

  size_t budgetBytes() const { return budgetBytes_; }
  size_t usedBytes(Place place = Place::kDevice) const;
  size_t usedBytes(MemoryUse use, Place place = Place::kDevice) const;
  size_t spareBytes() const { return budgetBytes_ > usedBytes() ? budgetBytes_ - usedBytes() : 0; }
  /// What the device costs with nothing allocated.
  size_t fixedBytes() const {
    return usedBytes(MemoryUse::kContext) + usedBytes(MemoryUse::kLocalMemory) - overheadBytes_;
  }
  size_t peakBytes() const { return peakBytes_; }

 private:
  size_t budgetBytes_ = SIZE_MAX;
  size_t overheadBytes_ = 0, peakBytes_ = 0;
  std::array<std::array<size_t, kMemoryUseNames.size()>, 2> accounts_{};
};

}  // namespace tessera

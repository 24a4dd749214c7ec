#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <stdexcept>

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

class OutOfBudget : public std::runtime_error {
 public:
  OutOfBudget(size_t neededBytes, size_t budgetBytes);
};

/// Counts every device byte by its use, and refuses what would pass the budget.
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
    Charge(Ledger* ledger, MemoryUse use, size_t bytes) : ledger_(ledger), use_(use), bytes_(bytes) {}
    void swap(Charge& other) noexcept;

    Ledger* ledger_ = nullptr;
    MemoryUse use_ = MemoryUse::kContext;
    size_t bytes_ = 0;
  };

  explicit Ledger(size_t budgetBytes) : budgetBytes_(budgetBytes) {}
  Ledger(const Ledger&) = delete;
  Ledger& operator=(const Ledger&) = delete;

  /// Throws OutOfBudget, and then changes nothing.
  Charge charge(MemoryUse use, size_t bytes);

  size_t budgetBytes() const { return budgetBytes_; }
  size_t usedBytes() const { return usedBytes_; }
  size_t usedBytes(MemoryUse use) const { return byUse_[static_cast<size_t>(use)]; }
  size_t freeBytes() const { return budgetBytes_ - usedBytes_; }
  size_t peakBytes() const { return peakBytes_; }

 private:
  size_t budgetBytes_;
  size_t usedBytes_ = 0, peakBytes_ = 0;
  std::array<size_t, kMemoryUseNames.size()> byUse_{};
};

}  // namespace tessera

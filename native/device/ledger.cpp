#include "device/ledger.h"

#include <algorithm>
#include <numeric>

namespace tessera {

Ledger::Charge Ledger::charge(MemoryUse use, size_t bytes, Place place) {
  if (place == Place::kDevice && bytes > 0 && usedBytes() + bytes > budgetBytes_) {
    throw OutOfDeviceMemory(OutOfDeviceMemory::Limit::kBudget, usedBytes() + bytes, budgetBytes_);
  }
  return chargeAnyway(use, bytes, place);
}

Ledger::Charge Ledger::chargeAnyway(MemoryUse use, size_t bytes, Place place) {
  size_t& account = accounts_[static_cast<size_t>(place)][static_cast<size_t>(use)];
  account += bytes;
  return {&account, bytes};
}

void Ledger::notePeak() { peakBytes_ = std::max(peakBytes_, usedBytes()); }

size_t Ledger::usedBytes(Place place) const {
  const auto& accounts = accounts_[static_cast<size_t>(place)];
  return std::accumulate(accounts.begin(), accounts.end(), place == Place::kDevice ? overheadBytes_ : 0);
}

size_t Ledger::usedBytes(MemoryUse use, Place place) const {
  const bool hasOverhead = use == MemoryUse::kContext && place == Place::kDevice;
  return accounts_[static_cast<size_t>(place)][static_cast<size_t>(use)] + (hasOverhead ? overheadBytes_ : 0);
}

Ledger::Charge::~Charge() {
  if (account_ != nullptr) *account_ -= bytes_;
}

void Ledger::Charge::swap(Charge& other) noexcept {
  std::swap(account_, other.account_);
  std::swap(bytes_, other.bytes_);
}

}  // namespace tessera

#include "device/ledger.h"

#include <algorithm>

#include "host/host_memory.h"

namespace tessera {

OutOfBudget::OutOfBudget(size_t neededBytes, size_t budgetBytes)
    : std::runtime_error("Over the memory budget: at least " + formatMegabytes(neededBytes) +
                         " is needed, and the budget is " + formatMegabytes(budgetBytes)) {}

Ledger::Charge Ledger::charge(MemoryUse use, size_t bytes) {
  if (bytes > freeBytes()) throw OutOfBudget(usedBytes_ + bytes, budgetBytes_);
  usedBytes_ += bytes;
  byUse_[static_cast<size_t>(use)] += bytes;
  peakBytes_ = std::max(peakBytes_, usedBytes_);
  return {this, use, bytes};
}

Ledger::Charge::~Charge() {
  if (ledger_ == nullptr) return;
  ledger_->usedBytes_ -= bytes_;
  ledger_->byUse_[static_cast<size_t>(use_)] -= bytes_;
}

void Ledger::Charge::swap(Charge& other) noexcept {
  std::swap(ledger_, other.ledger_);
  std::swap(use_, other.use_);
  std::swap(bytes_, other.bytes_);
}

}  // namespace tessera

#include "memory/movable_block.h"

namespace tessera {

void MovableBlock::put(Place place) {
  if (place_ == place || bytes_ == 0) return;
  DeviceBuffer<std::byte> memory(*device_, use_, bytes(), place);
  if (place_) {
    device_->copy(memory.data(), memory_.data(), bytes());
  } else if (source_.fill) {
    source_.fill(memory.data());
  }
  memory_ = std::move(memory);
  place_ = place;
  ++moves_;
  if (!source_.lasting) source_ = {};
}

void MovableBlock::setCompact(bool compact) {
  if (!compactForm_.sourceOf || compact == compact_) return;
  source_ = compactForm_.sourceOf(*this, compact);
  compact_ = compact;
  dropIfRenewable();
}

void MovableBlock::dropIfRenewable() {
  if (!source_.lasting) return;
  memory_ = {};
  place_.reset();
}

}  // namespace tessera

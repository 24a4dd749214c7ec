#include "bvh/uploader.h"

#include <utility>

namespace tessera {
namespace {

constexpr size_t kBytesPerPiece = size_t{8} << 20;
constexpr size_t kBytesPerThread = kBytesPerPiece / 8;
/// Mapping a block takes longer than staging saves on fewer.
constexpr size_t kFewestPiecesStaged = 4;

}  // namespace

void Uploader::add(void* to, const void* from, size_t bytes, bool inMainMemory) {
  for (size_t first = 0; first < bytes; first += kBytesPerPiece) {
    waiting_.push_back({static_cast<std::byte*>(to) + first, static_cast<const std::byte*>(from) + first,
                        std::min(kBytesPerPiece, bytes - first), inMainMemory});
  }
}

void Uploader::copySome() {
  if (staging_.size() == 0 && waiting_.size() > kFewestPiecesStaged && waiting_[kFewestPiecesStaged].inMainMemory &&
      device_.info().cuda) {
    staging_ = {device_, MemoryUse::kAccelerationStructure, 2 * kBytesPerPiece, Place::kHost};
  }
  Piece sent = std::exchange(staged_, {});
  const std::byte* source = nullptr;
  std::byte* half = staging_.data() + (sent.bytes > 0 && sent.from == staging_.data() ? kBytesPerPiece : 0);
  if (!waiting_.empty() && waiting_.front().inMainMemory && half != nullptr) {
    staged_ = waiting_.front();
    source = std::exchange(staged_.from, half);
    waiting_.pop_front();
  } else if (sent.bytes == 0) {
    sent = waiting_.front();
    waiting_.pop_front();
  }
  pool_.forEach(1 + (staged_.bytes + kBytesPerThread - 1) / kBytesPerThread, [&](size_t task) {
    if (task == 0) return device_.copy(sent.to, sent.from, sent.bytes);
    const size_t first = (task - 1) * kBytesPerThread;
    memcpy(half + first, source + first, std::min(kBytesPerThread, staged_.bytes - first));
  });
  if (done()) staging_ = {};
}

}  // namespace tessera

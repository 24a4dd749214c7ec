// A stable radix sort, from the lowest digit up.
#include "kernel/build/build_kernels.h"
#include "kernel/build/crew.h"

namespace tessera {
namespace {

static_assert(SortRound::kDigits == kCrewSize);

/// A piece for each member, and who holds which digit.
class Hand {
 public:
  HOST_DEVICE Hand(const SortRound& round, uint32_t first)
      : shift_(round.shift), holders_(membersWhere([&](uint32_t me) { return first + me < round.count; })) {
    eachMember([&](uint32_t me) { pieces_[me] = holds(me) ? loadConstant(round.from + first + me) : KeyedPiece{}; });
    UNROLL
    for (uint32_t bit = 0; bit < SortRound::kDigitBits; ++bit)
      withBit_[bit] = membersWhere([&](uint32_t me) { return (digitOf(me) >> bit & 1U) != 0; });
  }

  HOST_DEVICE bool holds(uint32_t me) const { return isAmong(me, holders_); }
  HOST_DEVICE KeyedPiece pieceOf(uint32_t me) { return pieces_[me]; }
  HOST_DEVICE uint32_t digitOf(uint32_t me) {
    return static_cast<uint32_t>(pieces_[me].key >> shift_) % SortRound::kDigits;
  }

  HOST_DEVICE uint32_t holdersOf(uint32_t digit) const {
    uint32_t members = holders_;
    UNROLL
    for (uint32_t bit = 0; bit < SortRound::kDigitBits; ++bit) members &= withBit_[bit] ^ ((digit >> bit & 1U) - 1);
    return members;
  }

 private:
  uint32_t shift_, holders_;
  PerMember<KeyedPiece> pieces_{};
  uint32_t withBit_[SortRound::kDigitBits]{};
};

}  // namespace

KERNEL_BODY void CountDigitsKernel::run(Thread thread) const {
  const uint32_t tiles = tilesOf(round.count);
  forEachTask(items, thread, tiles, [&](uint32_t tile) INLINED {
    PerMember<uint32_t> counts{};
    for (uint32_t first = tile * kTileItems; first < lesser((tile + 1) * kTileItems, round.count); first += kCrewSize) {
      const Hand hand(round, first);
      eachMember([&](uint32_t digit) { counts[digit] += countBits(hand.holdersOf(digit)); });
    }
    eachMember([&](uint32_t digit) { round.tileCounts[digit * tiles + tile] = counts[digit]; });
  });
}

KERNEL_BODY void SumTilesKernel::run(Thread thread) const {
  // A member reads these together, so that it waits for memory once.
  constexpr uint32_t kShare = 8;
  struct Share {
    uint32_t counts[kShare];
  };
  forEachTask(items, thread, rows, [&](uint32_t row) INLINED {
    uint32_t* entries = counts + size_t{row} * tiles;
    uint32_t total = 0;
    for (uint32_t first = 0; first < tiles; first += kShare * kCrewSize) {
      PerMember<Share> shares{};
      PerMember<uint32_t> sums{};
      const auto forEachEntry = [&](auto visit) {
        eachMember([&](uint32_t me) {
          UNROLL
          for (uint32_t index = 0; index < kShare; ++index) {
            const uint32_t tile = first + me * kShare + index;
            if (tile < tiles) visit(entries[tile], shares[me].counts[index], sums[me]);
          }
        });
      };
      forEachEntry([](const uint32_t& entry, uint32_t& count, uint32_t& sum) { sum += count = entry; });
      const uint32_t added = sumBefore(sums);
      forEachEntry([&](uint32_t& entry, const uint32_t& count, uint32_t& sum) {
        entry = total + sum;
        sum += count;
      });
      total += added;
    }
    rowTotals[row] = total;
  });
}

KERNEL_BODY void ScatterDigitsKernel::run(Thread thread) const {
  const uint32_t tiles = tilesOf(round.count);
  forEachTask(items, thread, tiles, [&](uint32_t tile) INLINED {
    PerMember<uint32_t> next{};
    eachMember([&](uint32_t digit) { next[digit] = round.digitTotals[digit]; });
    sumBefore(next);
    eachMember([&](uint32_t digit) { next[digit] += round.tileCounts[digit * tiles + tile]; });
    for (uint32_t first = tile * kTileItems; first < lesser((tile + 1) * kTileItems, round.count); first += kCrewSize) {
      Hand hand(round, first);
      eachMember([&](uint32_t me) {
        const uint32_t place = next.of(hand.digitOf(me)) + countBefore(me, hand.holdersOf(hand.digitOf(me)));
        if (hand.holds(me)) round.to[place] = hand.pieceOf(me);
      });
      eachMember([&](uint32_t digit) { next[digit] += countBits(hand.holdersOf(digit)); });
    }
  });
}

}  // namespace tessera

#pragma once
#include <cstdint>
#include <stdexcept>
#include <string>

namespace tessera::volume {

/// Why a file is not read, as a phrase that follows its name.
class Refusal : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

/// With commas between the thousands.
inline std::string grouped(uint64_t number) {
  std::string digits = std::to_string(number);
  for (size_t end = digits.size(); end > 3; end -= 3) digits.insert(end - 3, ",");
  return digits;
}

inline Refusal damaged(const std::string& how) { return Refusal{"it is damaged: " + how}; }

inline Refusal cutShort(uint64_t promised, uint64_t held) {
  return Refusal{"it is cut short: it needs " + grouped(promised) + " bytes or more, and has only " + grouped(held)};
}

inline void checkLimit(uint64_t amount, uint64_t limit, const std::string& what) {
  if (amount > limit) throw Refusal("it has " + grouped(amount) + " " + what + ", and the limit is " + grouped(limit));
}

}  // namespace tessera::volume

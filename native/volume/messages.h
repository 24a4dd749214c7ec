// What the program tells app/import/volume/volume-program.ts: one object of JSON a line, on descriptor 3.
#pragma once
#include <algorithm>
#include <cmath>
#include <cstdio>
#include <string>
#include <string_view>

#include "os/os.h"

namespace tessera::volume {

/// Each function returns JSON.
namespace json {

inline std::string number(double value) {
  char text[32];
  std::snprintf(text, sizeof(text), "%.17g", value);
  return std::isfinite(value) ? text : "null";
}

inline std::string flag(bool value) { return value ? "true" : "false"; }

/// Control characters become spaces.
inline std::string text(std::string_view words) {
  std::string quoted = "\"";
  for (const char letter : words) {
    if (letter == '"' || letter == '\\') quoted += '\\';
    quoted += static_cast<unsigned char>(letter) < ' ' ? ' ' : letter;
  }
  return quoted + '"';
}

template <typename Items, typename Encode>
std::string list(const Items& items, const Encode& encode) {
  std::string joined(1, '[');
  for (const auto& item : items) joined.append(joined.size() > 1 ? "," : "").append(encode(item));
  return joined + ']';
}

inline std::string object(std::initializer_list<std::pair<std::string_view, std::string>> members) {
  std::string joined = list(members, [](const auto& member) { return text(member.first) + ':' + member.second; });
  joined.front() = '{';
  joined.back() = '}';
  return joined;
}

}  // namespace json

inline void send(std::string_view kind, const std::string& value) {
  os::writeToParent(3, json::object({{kind, value}}) + '\n');
}

/// Sends the progress of a step that is the part of the whole from `start` to `end`, at each hundredth.
inline auto progressBetween(double start, double end) {
  return [start, end, sent = start](double share) mutable {
    const double done = start + (end - start) * std::min(share, 1.0);
    if (done >= sent + 0.01) send("progress", json::number(sent = done));
  };
}

}  // namespace tessera::volume

#pragma once

#include <napi.h>

#include <array>
#include <cmath>
#include <initializer_list>
#include <stdexcept>
#include <string>
#include <vector>

#include "kernel/base/vec.h"

namespace tessera {

/// A JavaScript value and the name of the field it came from. A value of the wrong kind throws, naming that field.
class JsReader {
 public:
  JsReader(Napi::Value value, const char* name) : value_(value), name_(name) {}

  bool present() const { return !value_.IsUndefined() && !value_.IsNull(); }

  bool isNumber() const { return value_.IsNumber(); }
  bool isNull() const { return value_.IsNull(); }

  JsReader operator[](const char* field) const {
    require(value_.IsObject(), "an object");
    return {value_.As<Napi::Object>().Get(field), field};
  }

  /// The names of an object's fields.
  JsReader keys() const {
    require(value_.IsObject(), "an object");
    return {value_.As<Napi::Object>().GetPropertyNames(), name_};
  }

  /// Visits an array's items. An absent array has none.
  template <typename Visit>
  void forEach(Visit visit) const {
    if (!present()) return;
    require(value_.IsArray(), "an array");
    const auto array = value_.As<Napi::Array>();
    for (uint32_t index = 0, count = array.Length(); index < count; ++index) {
      const Napi::HandleScope scope(value_.Env());
      visit(JsReader(array.Get(index), name_));
    }
  }

  double number() const {
    require(value_.IsNumber() && std::isfinite(value_.As<Napi::Number>().DoubleValue()), "a finite number");
    return value_.As<Napi::Number>().DoubleValue();
  }

  float real() const { return static_cast<float>(clamp<double>(number(), -kLargestFloat, kLargestFloat)); }

  float realOr(float ifAbsent) const { return present() ? real() : ifAbsent; }

  uint32_t whole(uint32_t most = UINT32_MAX) const {
    const double value = number();
    require(value >= 0 && value <= most && value == std::floor(value), "a whole number within its limits");
    return static_cast<uint32_t>(value);
  }

  bool flag() const {
    require(value_.IsBoolean(), "true or false");
    return value_.As<Napi::Boolean>();
  }

  bool isSet() const { return present() && flag(); }

  std::string text() const {
    require(value_.IsString(), "a string");
    return value_.As<Napi::String>();
  }

  /// An absent array has none.
  std::vector<std::string> texts() const {
    std::vector<std::string> items;
    forEach([&](const JsReader& item) { items.push_back(item.text()); });
    return items;
  }

  /// The string's place among `names`, as an enumerator.
  template <typename Choice>
  Choice choice(std::initializer_list<const char*> names) const {
    const std::string given = text();
    uint32_t index = 0;
    while (index < names.size() && given != names.begin()[index]) ++index;
    require(index < names.size(), "one of its known words");
    return static_cast<Choice>(index);
  }

  template <typename Number, size_t Count>
  std::array<Number, Count> numbers() const {
    require(value_.IsArray() && value_.As<Napi::Array>().Length() == Count, "an array of the right length");
    std::array<Number, Count> values{};
    for (uint32_t index = 0; index < Count; ++index) {
      const JsReader item(value_.As<Napi::Array>().Get(index), name_);
      values[index] = std::is_same_v<Number, float> ? item.real() : item.number();
    }
    return values;
  }

  Vec3 vec3() const { return bitCast<Vec3>(numbers<float, 3>()); }

  template <typename Element>
  Napi::TypedArrayOf<Element> typedArray(napi_typedarray_type type) const {
    require(value_.IsTypedArray() && value_.As<Napi::TypedArray>().TypedArrayType() == type,
            "a typed array of the right kind");
    return value_.As<Napi::TypedArrayOf<Element>>();
  }

 private:
  void require(bool holds, const char* expected) const {
    if (!holds) throw std::invalid_argument(std::string("'") + name_ + "' must be " + expected);
  }

  Napi::Value value_;
  const char* name_;
};

}  // namespace tessera

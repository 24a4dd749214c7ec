#pragma once

#include <napi.h>

#include <optional>

namespace tessera {

/// Builds an object field by field.
class Fields {
 public:
  explicit Fields(Napi::Env env) : object_(Napi::Object::New(env)) {}

  template <typename Value>
  Fields& set(const char* name, const Value& value) {
    object_.Set(name, value);
    return *this;
  }

  template <typename Value>
  Fields& set(const char* name, const std::optional<Value>& value) {
    return value ? set(name, *value) : set(name, object_.Env().Null());
  }

  Napi::Object object() const { return object_; }
  void appendTo(Napi::Array array) const { array.Set(array.Length(), object_); }

 private:
  Napi::Object object_;
};

}  // namespace tessera

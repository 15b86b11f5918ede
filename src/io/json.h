#pragma once

#include <nlohmann/json.hpp>

#include "base/capacity.h"
#include "base/text.h"
#include "io/encodings.h"

namespace limber {

using Json = nlohmann::json;

struct ParsedJson {
  Json root;
  /// The data URIs of `buffers` and `images`, which can be most of a file, are left in the source text. Each one's
  /// `uri` is an index into this list.
  std::vector<std::string_view> data_uris;
};

/// Throws InvalidFile, with the line and column.
ParsedJson parse_json(std::string_view source);

std::string json_text(const Json& json);

/// The number with the fewest decimal places that reads back as the same float.
Json json_of(float number);
Json json_of(std::span<const float> numbers);
Json json_of(const Vec3& vector);
Json json_of(const Quat& rotation);

/// An object with one member.
Json object_of(const char* key, Json value);

/// Appends to one of an object's lists, which it makes if need be, and returns the item's index.
int add_to(Json& object, const char* list, Json item);

/// A place in a file's JSON, which may be empty. What is wrong with one throws InvalidFile, naming the place.
class Field {
 public:
  explicit Field(const Json& root) : root_(&root), value_(&root) {}

  explicit operator bool() const { return value_ != nullptr; }
  const Json& json() const { return *value_; }
  Field root() const { return Field(*root_); }

  /// A missing field's members are missing too, and so is a null.
  Field operator[](const char* key) const;
  Field extension(const char* name) const { return (*this)["extensions"][name]; }
  /// Of a list. A missing one is empty.
  int size() const;
  Field at(int index) const;
  std::vector<Field> items() const;
  std::vector<std::string> keys() const;

  double number() const;
  double number_or(double fallback) const { return *this ? number() : fallback; }
  float real_or(float fallback, float largest = capacity::kMagnitude) const;
  /// A whole number from `least` to `most`.
  int integer(int least, int most) const;
  /// A count of things or bytes; zero if missing. Wide enough that sums and products of them cannot wrap.
  std::uint64_t amount() const;
  bool flag_or(bool fallback) const;
  /// Empty if missing.
  std::string_view string() const;
  /// Leaves `out` alone if missing.
  void read(std::span<float> out, float largest = capacity::kMagnitude) const;
  void read(Vec3& out) const { read({out.data(), 3}); }
  void read(Quat& out) const { read({out.coeffs().data(), 4}); }

  /// This field as an index into one of the root's lists.
  int index_in(const char* list) const;
  /// What it points to there. Missing if this is.
  Field item_of(const char* list) const;
  /// These take -1 as missing too, as some VRM exporters write it for "none". A missing index is -1.
  int optional_index_in(const char* list) const;
  Field optional_item_of(const char* list) const;

  /// As in `meshes[0].primitives[2].indices`.
  std::string path() const;
  [[noreturn]] void reject(std::initializer_list<TextPart> problem) const;

 private:
  const Json* root_;
  const Json* value_;
  /// Of a missing field: the nearest object that is there, and the key that it lacks.
  const Json* owner_ = nullptr;
  const char* key_ = "";
};

/// For editing a place that was found through a Field, in JSON that the caller may change.
inline Json& editable(const Field& field) { return const_cast<Json&>(field.json()); }

/// The bytes of a `uri` that holds its own data; nothing if it names a file or is missing.
std::optional<Bytes> data_in(const Field& uri, const ParsedJson& parsed);

/// With its %20 and the like decoded.
std::string percent_decoded(std::string_view uri);

}  // namespace limber

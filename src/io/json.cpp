#include "io/json.h"

#include <cmath>

#include "base/error.h"

namespace limber {
namespace {

/// The index of the quote that closes the string which opens at `start`.
size_t end_of_string(std::string_view source, size_t start) {
  for (size_t end = source.find('"', start + 1); end != std::string_view::npos; end = source.find('"', end + 1)) {
    if ((end - source.find_last_not_of('\\', end - 1)) % 2 == 1) return end;
  }
  return source.size();
}

/// Copies the text but for its data URIs, and refuses what would overflow the stack or the memory later on.
std::string without_data_uris(std::string_view source, std::vector<std::string_view>& data_uris) {
  std::string rest;
  size_t copied = 0;
  int depth = 0;
  size_t values = 1;
  std::string_view section;
  std::string_view previous;
  for (size_t i = 0; i < source.size(); ++i) {
    const char letter = source[i];
    depth += int{letter == '{' || letter == '['} - int{letter == '}' || letter == ']'};
    if (depth > capacity::kJsonDepth)
      fail(ErrorCode::TooLarge, {"the file's JSON nests more than ", capacity::kJsonDepth, " deep"});
    if (letter == ',' && ++values > capacity::kJsonValues)
      fail(ErrorCode::TooLarge, {"the file's JSON has more than ", capacity::kJsonValues, " values"});
    if (letter != '"') continue;
    const size_t end = end_of_string(source, i);
    const std::string_view words = source.substr(i + 1, end - i - 1);
    if (depth == 1) section = words;
    if (depth == 3 && previous == "uri" && words.starts_with("data:") && end < source.size() &&
        (section == "buffers" || section == "images") && words.find("\\u") == std::string_view::npos) {
      rest += text({source.substr(copied, i - copied), data_uris.size()});
      data_uris.push_back(words);
      copied = end + 1;
    }
    previous = words;
    i = end;
  }
  return rest += source.substr(copied);
}

bool find_path(const Json& from, const Json* wanted, std::string& path) {
  if (&from == wanted) return true;
  if (!from.is_structured()) return false;
  int index = 0;
  for (auto item = from.begin(); item != from.end(); ++item, ++index) {
    if (!find_path(*item, wanted, path)) continue;
    path = from.is_array() ? text({"[", index, "]", path}) : text({".", item.key(), path});
    return true;
  }
  return false;
}

Json tree_of(std::string_view source) {
  try {
    return Json::parse(source, nullptr, true, true);
  } catch (const Json::exception& error) {
    // The library's message begins with its own code, and ends with raw bytes of the file.
    const std::string_view what = error.what();
    fail(ErrorCode::InvalidFile, {"the file's JSON is damaged or cut short: ",
                                  what.substr(0, what.find("; last read")).substr(what.find(' ') + 1, 200)});
  }
}

}  // namespace

ParsedJson parse_json(std::string_view source) {
  ParsedJson parsed;
  parsed.root = tree_of(without_data_uris(source, parsed.data_uris));
  return parsed;
}

std::string json_text(const Json& json) { return json.dump(-1, ' ', false, Json::error_handler_t::replace); }

Json json_of(float number) {
  if (!std::isfinite(number)) return nullptr;
  // Widened as it is, 0.1F would be written as 0.10000000149011612.
  for (double scale = 1;; scale *= 10) {
    const double rounded = std::nearbyint(number * scale) / scale;
    if (static_cast<float>(rounded) == number) return rounded;
  }
}

Json json_of(std::span<const float> numbers) {
  Json list = Json::array();
  for (const float number : numbers) list.push_back(json_of(number));
  return list;
}

Json json_of(const Vec3& vector) { return json_of(std::span(vector.data(), 3)); }
Json json_of(const Quat& rotation) { return json_of(std::span(rotation.coeffs().data(), 4)); }

Json object_of(const char* key, Json value) {
  Json object;
  object[key] = std::move(value);
  return object;
}

int add_to(Json& object, const char* list, Json item) {
  Json& items = object[list];
  items.push_back(std::move(item));
  return static_cast<int>(items.size()) - 1;
}

Field Field::operator[](const char* key) const {
  if (value_ == nullptr) return *this;
  if (!value_->is_object()) reject({"must be an object"});
  const auto& members = *value_->get_ptr<const Json::object_t*>();
  const auto found = members.find(key);
  Field member = *this;
  member.value_ = found == members.end() || found->second.is_null() ? nullptr : &found->second;
  member.owner_ = value_;
  member.key_ = key;
  return member;
}

int Field::size() const {
  if (value_ == nullptr) return 0;
  if (!value_->is_array()) reject({"must be a list"});
  return static_cast<int>(value_->size());
}

Field Field::at(int index) const {
  if (index >= size()) reject({"has no item ", index});
  Field item = *this;
  item.value_ = &(*value_->get_ptr<const Json::array_t*>())[index];
  return item;
}

std::vector<Field> Field::items() const {
  std::vector<Field> list(size(), *this);
  for (int i = 0; i < count(list); ++i) list[i] = at(i);
  return list;
}

std::vector<std::string> Field::keys() const {
  std::vector<std::string> names;
  if (value_ == nullptr) return names;
  if (!value_->is_object()) reject({"must be an object"});
  for (const auto& member : *value_->get_ptr<const Json::object_t*>()) names.push_back(member.first);
  return names;
}

double Field::number() const {
  if (value_ == nullptr || !value_->is_number()) reject({"must be a number"});
  return value_->get<double>();
}

float Field::real_or(float fallback, float largest) const {
  const double value = number_or(fallback);
  if (std::abs(value) > largest) reject({"must be within ", largest, ", but is ", value});
  return static_cast<float>(value);
}

int Field::integer(int least, int most) const {
  const double value = number();
  if (value < least || value > most || value != std::floor(value))
    reject({"must be a whole number from ", least, " to ", most, ", but is ", value});
  return static_cast<int>(value);
}

std::uint64_t Field::amount() const {
  if (number_or(0) > INT32_MAX) fail(ErrorCode::TooLarge, {path(), " is ", number(), ", more than a file may hold"});
  return *this ? integer(0, INT32_MAX) : 0;
}

bool Field::flag_or(bool fallback) const {
  if (value_ == nullptr) return fallback;
  if (!value_->is_boolean()) reject({"must be true or false"});
  return *value_->get_ptr<const bool*>();
}

std::string_view Field::string() const {
  if (value_ == nullptr) return "";
  if (!value_->is_string()) reject({"must be a string"});
  return *value_->get_ptr<const std::string*>();
}

void Field::read(std::span<float> out, float largest) const {
  if (value_ == nullptr) return;
  if (size() != count(out)) reject({"must have ", out.size(), " numbers, but has ", size()});
  for (int i = 0; i < count(out); ++i) out[i] = at(i).real_or(0, largest);
}

int Field::index_in(const char* list) const {
  const int index = integer(0, INT32_MAX);
  const int size = root()[list].size();
  if (index >= size) reject({"is ", index, ", but the file has ", size, " ", list});
  return index;
}

Field Field::item_of(const char* list) const { return *this ? root()[list].at(index_in(list)) : *this; }

int Field::optional_index_in(const char* list) const { return number_or(-1) == -1 ? -1 : index_in(list); }

Field Field::optional_item_of(const char* list) const {
  if (optional_index_in(list) >= 0) return item_of(list);
  Field missing = *this;
  missing.value_ = nullptr;
  return missing;
}

std::string Field::path() const {
  // Searching for the place only when something is wrong spares every other field from carrying it.
  std::string found = value_ == nullptr ? text({".", key_}) : "";
  find_path(*root_, value_ == nullptr ? owner_ : value_, found);
  return found.empty() ? "the file" : found.substr(1);
}

void Field::reject(std::initializer_list<TextPart> problem) const {
  fail(ErrorCode::InvalidFile, {path(), " ", value_ == nullptr ? std::string("is missing") : text(problem)});
}

std::optional<Bytes> data_in(const Field& uri, const ParsedJson& parsed) {
  if (!uri) return std::nullopt;
  const bool was_left = uri.json().is_number() && !parsed.data_uris.empty();
  const std::string_view words =
      was_left ? parsed.data_uris[uri.integer(0, count(parsed.data_uris) - 1)] : uri.string();
  if (lower_case(words.substr(0, 5)) != "data:") return std::nullopt;
  const size_t comma = words.find(',');
  if (comma == std::string_view::npos) uri.reject({"is a data URI with no data"});
  Bytes bytes;
  const std::string_view data = words.substr(comma + 1);
  if (!lower_case(words.substr(0, comma)).ends_with(";base64")) {
    append_bytes(bytes, bytes_of(percent_decoded(data)));
  } else if (!decode_base64(data, bytes) && !decode_base64(percent_decoded(data), bytes)) {
    uri.reject({"is not valid base64"});
  }
  return bytes;
}

std::string percent_decoded(std::string_view uri) {
  const auto digit_at = [&](size_t i) {
    return i < uri.size() ? std::string_view("0123456789abcdef").find(lower_case(uri.substr(i, 1))) : SIZE_MAX;
  };
  std::string out;
  for (size_t i = 0; i < uri.size(); ++i) {
    const bool is_escape = uri[i] == '%' && digit_at(i + 1) < 16 && digit_at(i + 2) < 16;
    out += is_escape ? static_cast<char>((digit_at(i + 1) * 16) + digit_at(i + 2)) : uri[i];
    if (is_escape) i += 2;
  }
  return out;
}

}  // namespace limber

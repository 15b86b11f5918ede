#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace limber {

/// A string or a number, for text(). It borrows its string.
class TextPart {
 public:
  TextPart(const char* words) : c_string_(words) {}  // NOLINT(cppcoreguidelines-pro-type-member-init)
  TextPart(std::string_view words);
  TextPart(const std::string& words);
  TextPart(std::integral auto number) : TextPart(static_cast<double>(number), 15) {}
  TextPart(std::floating_point auto number) : TextPart(number, 6) {}

  void append_to(std::string& out) const;

 private:
  TextPart(double number, int digits);

  /// Most parts are literals, for which only this is set.
  const char* c_string_ = nullptr;
  const char* letters_;
  size_t length_;
  double number_;
  /// Zero for a string.
  int digits_;
};

/// Joins the parts. Streams or std::format would add tens of kilobytes to every download.
std::string text(std::initializer_list<TextPart> parts);

/// In double quotes, and cut short if it would swamp a message.
std::string in_quotes(std::string_view words);

/// ASCII letters only.
std::string lower_case(std::string_view words);

}  // namespace limber

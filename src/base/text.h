#pragma once

#include <concepts>
#include <initializer_list>
#include <string>
#include <string_view>

namespace limber {

/// A string or a number, for text(). It borrows its string.
class TextPart {
 public:
  TextPart(const char* words);
  TextPart(std::string_view words);
  TextPart(const std::string& words);
  TextPart(std::integral auto number) : TextPart(static_cast<double>(number), 15) {}
  TextPart(std::floating_point auto number) : TextPart(number, 6) {}

  void append_to(std::string& out) const;

 private:
  TextPart(double number, int digits);

  std::string_view words_;
  double number_ = 0;
  int digits_ = 0;
};

/// Joins the parts. Streams or std::format would add tens of kilobytes to every download.
std::string text(std::initializer_list<TextPart> parts);

/// In double quotes, and cut short if it would swamp a message.
std::string in_quotes(std::string_view words);

/// ASCII letters only.
std::string lower_case(std::string_view words);

}  // namespace limber

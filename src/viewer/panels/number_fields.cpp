#include "viewer/panels/number_fields.h"

#include <imgui_internal.h>

#include <bit>

#include "base/text.h"

namespace limber::viewer {
namespace {

struct NumberField {
  const char* label;
  std::string_view name;
  const char* format;
  float min;
  float max;
  /// Zero makes it a slider, whose value is where the pointer is along it.
  float per_pixel;

  bool is_slider() const { return per_pixel == 0; }
  float clamped(float value) const { return min < max ? std::clamp(value, min, max) : value; }
  /// For the arrow keys: a power of ten.
  float step() const {
    return std::pow(10.0F, is_slider() ? std::floor(std::log10((max - min) / 50)) : std::ceil(std::log10(per_pixel)));
  }
};

/// The value that a drag of the last item gives it in this pass.
std::optional<float> dragged_value(const NumberField& field, float value) {
  Press& press = current_press();
  if (ImGui::IsItemActivated()) press.dragged_value = value;
  const ImGuiIO& io = ImGui::GetIO();
  if (!ImGui::IsItemActive() || press.kind != Press::Kind::Drag || io.MouseDelta.x == 0) return std::nullopt;
  ImGui::MarkItemEdited(ImGui::GetItemID());
  if (field.is_slider()) {
    const float share = (io.MousePos.x - ImGui::GetItemRectMin().x) / ImGui::GetItemRectSize().x;
    return std::nearbyint(std::lerp(field.min, field.max, share) / field.step()) * field.step();
  }
  const float change = io.MouseDelta.x * field.per_pixel * (io.KeyShift ? 10.0F : 1.0F);
  return press.dragged_value = field.clamped(press.dragged_value + change);
}

void draw_number(const NumberField& field, float value) {
  const std::string words =
      formatted(field.format, std::abs(value) < 0.004F * field.per_pixel ? 0 : value);  // never "-0"
  Control& control = last_control();
  control.name = field.name;
  control.value_text = words;
  control.min = field.min;
  control.max = field.max;
  control.step = field.step();

  const ImVec2 min = ImGui::GetItemRectMin();
  const ImVec2 max = ImGui::GetItemRectMax();
  ImDrawList& list = *ImGui::GetWindowDrawList();
  const bool is_lit = !field.is_slider() && (ImGui::IsItemHovered() || ImGui::IsItemActive());
  list.AddRectFilled(min, max, ImGui::GetColorU32(is_lit ? palette.raised : palette.field), 6);
  const float share = field.is_slider() ? std::min((value - field.min) / (field.max - field.min), 1.0F) : 0;
  if (share > 0.01F)
    list.AddRectFilled(min, {std::lerp(min.x, max.x, share), max.y}, ImGui::GetColorU32(ImGuiCol_Header), 6);
  ImGui::RenderTextClipped(min, max, words.c_str(), nullptr, nullptr, {0.5F, 0.5F});
}

bool edit_number(const NumberField& field, float& value) {
  const ImVec2 size(std::max(ImGui::CalcItemWidth(), 1.0F), ImGui::GetFrameHeight());
  ImGui::PushID(field.label);
  const bool is_clicked = click_area("number", size, field.is_slider() ? "slider" : "spinbutton", field.label);
  ImGui::PopID();
  if (is_clicked && current_press().kind == Press::Kind::Click) start_typing();
  std::optional<float> wanted = requested(ControlAction::SetValue);
  if (!wanted) wanted = dragged_value(field, value);
  const float before = value;
  if (wanted && std::isfinite(*wanted)) value = field.clamped(*wanted);
  draw_number(field, value);
  return value != before;
}

/// A long name loses its start, as the names in one model tend to differ only towards their ends.
std::string ending_that_fits(const std::string& words, float width) {
  const auto width_from = [&](size_t start) { return ImGui::CalcTextSize(words.c_str() + start).x; };
  if (width_from(0) <= width) return words;
  const float room = width - ImGui::CalcTextSize("…").x;
  size_t kept = words.size();
  for (size_t start = kept; start-- > 0;) {
    if ((static_cast<unsigned char>(words[start]) & 0xC0U) == 0x80) continue;  // inside a character of UTF-8
    if (width_from(start) > room) break;
    kept = start;
  }
  return "…" + words.substr(kept);
}

}  // namespace

bool number_field(const char* label, float& value, float per_pixel, const char* format, float min, float max,
                  std::string_view name) {
  return edit_number({label, name, format, min, max, per_pixel}, value);
}

bool number_row(const char* label, float& value, float per_pixel, const char* format, float min, float max) {
  row_label(label);
  return number_field(label, value, per_pixel, format, min, max);
}

bool count_row(const char* label, int& value, int min, int max) {
  auto number = static_cast<float>(value);
  if (!number_row(label, number, 0.3F, "%.0f", static_cast<float>(min), static_cast<float>(max))) return false;
  const int whole = static_cast<int>(std::clamp<double>(std::nearbyint(number), min, max));
  return std::exchange(value, whole) != whole;
}

bool slider_row(const char* label, float& value, float min, float max, const char* format) {
  row_label(label);
  return edit_number({label, "", format, min, max, 0}, value);
}

bool share_row(const char* label, float& value) { return slider_row(label, value, 0, 1, "%.2f"); }

bool named_share_row(int id, const std::string& name, float& value) {
  const ImVec2 min = ImGui::GetCursorScreenPos();
  const ImVec2 size(std::floor(0.5F * ImGui::GetContentRegionAvail().x), ImGui::GetFrameHeight());
  const std::string whole = legible(name);
  const std::string words = ending_that_fits(whole, size.x);
  ImGui::Dummy(size);
  ImGui::GetWindowDrawList()->AddText(min + ImVec2(0, ImGui::GetStyle().FramePadding.y),
                                      ImGui::GetColorU32(value == 0 ? palette.muted : palette.text), words.c_str());
  if (words != whole && ImGui::IsItemHovered() && ImGui::BeginTooltip()) {
    plain_text(name);
    ImGui::EndTooltip();
  }
  ImGui::SameLine();
  ImGui::SetNextItemWidth(-FLT_MIN);
  ImGui::PushID(id);
  const bool has_changed = edit_number({"Weight", name, "%.2f", 0, 1, 0}, value);
  ImGui::PopID();
  last_control().label = name;
  return has_changed;
}

bool vector_fields(const char* label, Vec3& value, float per_pixel, const char* format, unsigned axes, float min,
                   float max, std::string_view name) {
  constexpr float kGap = 3;
  const auto fields = static_cast<float>(std::popcount(axes));
  const float width = (ImGui::GetContentRegionAvail().x - (kGap * (fields - 1))) / fields;
  bool has_changed = false;
  for (unsigned k = 0; k < 3; ++k) {
    if ((axes >> k & 1U) == 0) continue;
    ImGui::SetNextItemWidth(width);
    const std::string_view axis = std::string_view("XYZ").substr(k, 1);
    has_changed |= number_field(text({label, " ", axis}).c_str(), value[static_cast<int>(k)], per_pixel, format, min,
                                max, name.empty() ? "" : text({name, " ", axis}));
    const ImVec2 at = ImGui::GetItemRectMin();
    ImGui::GetWindowDrawList()->AddRectFilled(at + ImVec2(0, 8), at + ImVec2(2, ImGui::GetFrameHeight() - 8),
                                              ImGui::GetColorU32(color::faded(color::kAxes[k], 0.8F)), 1);
    if (axes >> (k + 1) != 0) ImGui::SameLine(0, kGap);
  }
  return has_changed;
}

std::string formatted(const char* format, float number) {
  std::array<char, 64> words{};
  ImGui::DataTypeFormatString(words.data(), count(words), ImGuiDataType_Float, &number, format);
  return words.data();
}

const char* length_format(float rig_size) {
  if (rig_size < 0.2F) return "%.4f";
  return rig_size < 20 ? "%.3f" : "%.1f";
}

}  // namespace limber::viewer

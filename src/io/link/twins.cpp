#include "io/link/twins.h"

namespace limber::link {
namespace {

bool is_small_letter(char letter) { return letter >= 'a' && letter <= 'z'; }

/// Swaps the first "Left" or "Right", or the first L or R that stands alone, in either case.
std::string name_across(std::string name) {
  for (size_t at = 0; at < name.size(); ++at) {
    const bool is_left = name[at] == 'L' || name[at] == 'l';
    if (!is_left && name[at] != 'R' && name[at] != 'r') continue;
    const std::string_view ending = is_left ? "eft" : "ight";
    const bool is_word = std::string_view(name).substr(at + 1).starts_with(ending);
    const bool follows_letter = is_small_letter(name[at]) && at > 0 && is_small_letter(name[at - 1]);
    if (!is_word && (follows_letter || is_small_letter(name[at + 1]))) continue;
    name[at] = static_cast<char>(name[at] + (is_left ? 'R' - 'L' : 'L' - 'R'));
    if (is_word) name.replace(at + 1, ending.size(), is_left ? "ight" : "eft");
    break;
  }
  return name;
}

}  // namespace

void mirror_into(Joint& joint, const Joint& twin) {
  joint.name = name_across(twin.name);
  joint.humanoid = name_across(twin.humanoid);
  joint.rest = twin.rest;
  joint.rest.translation.x() *= -1;
  joint.rest.rotation.y() *= -1;
  joint.rest.rotation.z() *= -1;
  joint.tip = twin.tip;
  if (joint.tip) joint.tip->x() *= -1;
}

std::string next_in_series(std::string name) {
  const size_t digit = name.find_last_of("012345678");
  if (digit == std::string::npos) return {};
  ++name[digit];
  return name;
}

int distance_to_twin(const Joint* joints, std::span<const int> distances) {
  const int index = count(distances);
  Joint wanted;
  mirror_into(wanted, joints[index]);
  const Vec3& place = wanted.rest.translation;
  for (int j = index - 1; j >= 0; --j) {
    // Rounding would add up along twins of twins.
    if (distances[j] > 0 || joints[j].name != wanted.name || joints[j].humanoid != wanted.humanoid) continue;
    const bool is_named = !wanted.name.empty() || !wanted.humanoid.empty();
    if (is_named || (joints[j].rest.translation - place).norm() < 0.01F * place.norm()) return index - j;
  }
  return 0;
}

}  // namespace limber::link

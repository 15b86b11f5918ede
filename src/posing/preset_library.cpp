// Unpacks the body's presets. scripts/poses/pack.mjs writes their numbers, in the order that they are read here.
#include "posing/presets.h"

namespace limber {
namespace {

#include "posing/preset_library.inc"

constexpr float kLiftSteps = 100;
constexpr float kTouchSteps = 10;

class PresetReader {
 public:
  BodyPreset read(const char* name) {
    BodyPreset preset{.name = name};
    preset.group = next();
    preset.is_original = next() != 0;
    preset.kneels = next() != 0;
    for (const int shift : {0, 3, 7}) preset.supports |= static_cast<unsigned>(next()) << shift;
    preset.lift = number() / kLiftSteps;
    for (BodyPreset::Bend* bend : {&preset.hips, &preset.spine, &preset.head}) {
      for (float& angle : *bend) angle = number();
    }
    for (BodyPreset::Arm& arm : preset.arms) {
      for (float* angle : {&arm.forward, &arm.outward, &arm.inward_twist, &arm.elbow, &arm.wrist_roll, &arm.wrist_bend,
                           &arm.wrist_side, &arm.collar_up, &arm.collar_back})
        *angle = number();
      arm.hand = hand_shapes()[next()].name;
      arm.touched_bone = next() - 1;
      for (int axis = 0; axis < 3 && arm.touched_bone >= 0; ++axis) arm.touch_in_box[axis] = number() / kTouchSteps;
    }
    for (BodyPreset::Leg& leg : preset.legs) {
      for (float* angle : {&leg.forward, &leg.outward, &leg.outward_twist, &leg.knee, &leg.toes_down, &leg.toes_bent,
                           &leg.toes_out, &leg.sole_roll})
        *angle = number();
    }
    return preset;
  }

 private:
  /// A byte of 127 or -127 is added to the number that follows it.
  int next() {
    int sum = 0;
    while (std::abs(kPresetBytes[at_]) == 127) sum += kPresetBytes[at_++];
    return sum + kPresetBytes[at_++];
  }
  float number() { return static_cast<float>(next()); }

  size_t at_ = 0;
};

}  // namespace

std::span<const BodyPreset> body_presets() {
  static const std::vector<BodyPreset> presets = [] {
    std::vector<BodyPreset> all;
    PresetReader reader;
    for (const char* name = kPresetNames; *name != 0; name += std::string_view(name).size() + 1)
      all.push_back(reader.read(name));
    return all;
  }();
  return presets;
}

}  // namespace limber

// Hand shapes, and a slider for each finger.
#include "viewer/editor/commands.h"
#include "viewer/panels/tabs.h"

namespace limber::viewer {

void draw_hands_panel(const Ui& ui) {
  Editor& editor = ui.editor;
  const Humanoid* const body = editor.picked_body();
  const auto has_finger = [&](Part finger) { return body != nullptr && body->map(finger) >= 0; };
  if (std::ranges::none_of(kFingers, has_finger)) return paragraph("This figure has no fingers to pose.");

  // Picking a hand, or anything on its arm, chooses that side.
  if (const int picked = editor.selection().joint();
      std::exchange(ui.state.hands_joint, picked) != picked && picked >= 0) {
    for (const Side side : kBothSides) {
      const int arm = body->map(Part::UpperArm, side);
      if (arm >= 0 && ui.skeleton().is_within(picked, arm)) ui.state.hands = side == Side::Left ? 0 : 2;
    }
  }
  static constexpr std::array kSideLabels = {"Left hand", "Both", "Right hand"};
  segments("Hand", kSideLabels, ui.state.hands);

  HumanoidPose pose = body->read(ui.skeleton(), ui.scene().pose());
  const int figure = editor.selection().figure();
  const auto change_hands = [&](bool takes_both, const auto& change) {
    editor.edit([&](Scene& scene) {
      for (const Side side : kBothSides) {
        if (!takes_both && ui.state.hands == (side == Side::Left ? 2 : 0)) continue;
        change(side);
        take_hand(scene, figure, side, pose);
      }
    });
  };
  for (int s = 0; s < count(hand_shapes()); ++s) {
    if (thumbnail_button(ui, s, hand_shapes()[s].name, s == 0, [&] { return thumbnail_of(hand_shapes()[s]); }))
      change_hands(false, [&](Side side) { shape_hand(pose, side, hand_shapes()[s]); });
  }

  heading("Curl");
  constexpr std::array kFingerLabels = {"Thumb", "Index", "Middle", "Ring", "Little"};
  for (int f = 0; f < count(kFingers); ++f) {
    float curl = curl_of(pose, ui.state.hands == 2 ? Side::Right : Side::Left, f);
    if (has_finger(kFingers[f]) && share_row(kFingerLabels[f], curl))
      change_hands(editor.is_symmetric, [&](Side side) { curl_finger(pose, side, f, curl); });
  }
}

}  // namespace limber::viewer

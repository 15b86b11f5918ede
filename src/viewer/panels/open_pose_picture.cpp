#include "viewer/panels/open_pose_picture.h"

#include <imgui.h>

namespace limber::viewer {
namespace {

constexpr std::array<std::array<int, 2>, 17> kOpenPoseLimbs = {{{1, 2},
                                                                {1, 5},
                                                                {2, 3},
                                                                {3, 4},
                                                                {5, 6},
                                                                {6, 7},
                                                                {1, 8},
                                                                {8, 9},
                                                                {9, 10},
                                                                {1, 11},
                                                                {11, 12},
                                                                {12, 13},
                                                                {1, 0},
                                                                {0, 14},
                                                                {14, 16},
                                                                {0, 15},
                                                                {15, 17}}};

/// The colours go round the wheel in equal steps.
ImU32 wheel_color(int step, int steps, float brightness) {
  return ImColor::HSV(static_cast<float>(step) / static_cast<float>(steps), 1, brightness);
}

ImVec2 spot(const Vec3& keypoint) { return {keypoint.x(), keypoint.y()}; }

}  // namespace

void draw_open_pose(std::span<const OpenPosePerson> people, float side_pixels) {
  ImDrawList& list = *ImGui::GetBackgroundDrawList();
  // ControlNet draws a picture of 512 pixels, with dots of radius 4 and on the face of 3, and then scales it.
  const float radius = std::max(side_pixels / 128, 1.0F);
  for (const auto& [body, hands, face] : people) {
    for (int limb = 0; limb < count(kOpenPoseLimbs); ++limb) {
      const Vec3& from = body[kOpenPoseLimbs[limb][0]];
      const Vec3& to = body[kOpenPoseLimbs[limb][1]];
      if (from.z() == 0 || to.z() == 0) continue;
      const Vec3 span = to - from;
      list.AddEllipseFilled(spot((from + to) / 2), span.norm() / 2, radius, wheel_color(limb, 18, 0.6F),
                            std::atan2(span.y(), span.x()), 32);
    }
    for (int point = 0; point < count(body); ++point) {
      if (body[point].z() > 0) list.AddCircleFilled(spot(body[point]), radius, wheel_color(point, 18, 1));
    }
    for (const auto& hand : hands) {
      for (int point = 1; point < count(hand); ++point) {
        const Vec3& from = hand[point % 4 == 1 ? 0 : point - 1];
        if (from.z() > 0 && hand[point].z() > 0)
          list.AddLine(spot(from), spot(hand[point]), wheel_color(point - 1, 20, 1), radius / 2);
      }
      for (const Vec3& point : hand) {
        if (point.z() > 0) list.AddCircleFilled(spot(point), radius, IM_COL32(0, 0, 255, 255));
      }
    }
    for (const Vec3& point : face) {
      if (point.z() > 0) list.AddCircleFilled(spot(point), 0.75F * radius, IM_COL32_WHITE);
    }
  }
}

}  // namespace limber::viewer

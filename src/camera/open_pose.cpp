#include "camera/open_pose.h"

#include "humanoid/humanoid.h"
#include "rig/kinematics.h"
#include "scene/mirror.h"

namespace limber {
namespace {

class Keypoints {
 public:
  Keypoints(const Scene& scene, const View& view, const Humanoid& body) : scene_(scene), view_(view), body_(body) {}

  OpenPosePerson person() const {
    OpenPosePerson found;
    found.body.fill(Vec3::Zero());
    const std::optional<Vec3> left = at(Part::UpperArm, Side::Left);
    const std::optional<Vec3> right = at(Part::UpperArm, Side::Right);
    if (left && right) found.body[1] = seen((*left + *right) / 2);
    for (const Side side : kBothSides) {
      const int shift = side == Side::Left ? 3 : 0;
      for (int i = 0; i < 3; ++i) {
        found.body[2 + shift + i] = seen(along(bone_of(Part::UpperArm, side), i));
        found.body[8 + shift + i] = seen(along(bone_of(Part::UpperLeg, side), i));
      }
      add_hand(side, found.hands[static_cast<int>(side)]);
    }
    add_face(found);
    return found;
  }

 private:
  std::optional<Vec3> at(Part part, Side side) const { return along(bone_of(part, side), 0); }

  /// The joint `steps` bones on. One past the last that the rig has is the end of that last one.
  std::optional<Vec3> along(int bone, int steps) const {
    if (steps < 3 && body_.map.joints[bone + steps] >= 0) return scene_.world_position(body_.map.joints[bone + steps]);
    const int last = steps > 0 ? body_.map.joints[bone + steps - 1] : -1;
    if (last < 0) return std::nullopt;
    const Vec3 head = scene_.world_position(last);
    const Vec3 tail = scene_.world_position(last, BonePoint::Tail);
    const int parent = scene_.skeleton().parent(last);
    return tail != head || parent < 0 ? tail : Vec3(head + (head - scene_.world_position(parent)) * 0.8F);
  }

  Vec3 seen(const std::optional<Vec3>& point_world) const {
    if (!point_world || view_.depth(*point_world) <= 0) return Vec3::Zero();
    return view_.project(*point_world).homogeneous();
  }

  void add_hand(Side side, std::array<Vec3, 21>& hand) const {
    hand.fill(Vec3::Zero());
    for (int f = 0; f < count(kFingers); ++f) {
      for (int i = 0; i < 4; ++i) hand[1 + (4 * f) + i] = seen(along(bone_of(kFingers[f], side), i));
      if (hand[1 + (4 * f)].z() > 0) hand[0] = seen(along(bone_of(Part::UpperArm, side), 2));
    }
  }

  /// Rigs do not mark a face, so it has a human's proportions. What is turned away is left out, as a detector would.
  void add_face(OpenPosePerson& found) const {
    const std::optional<Vec3> head = at(Part::Head, Side::Left);
    if (!head) return;
    const Quat bearing = body_.bearing(scene_.skeleton(), scene_.pose(), bone_of(Part::Head));
    const auto place = [&](int index, const Vec3& offset_in_legs, const Vec3& outward, float least_facing) {
      const Vec3 point_world = *head + bearing * offset_in_legs * body_.leg_length;
      if ((bearing * outward.normalized()).dot(view_.towards_eye(point_world)) > least_facing)
        found.body[index] = seen(point_world);
    };
    place(0, {0, 0.055F, 0.135F}, Vec3::UnitZ(), -0.4F);
    for (const int side : {-1, 1}) {
      const auto x = static_cast<float>(side);
      place(side < 0 ? 14 : 15, {0.04F * x, 0.1F, 0.11F}, {0.4F * x, 0, 1}, -0.1F);
      place(side < 0 ? 16 : 17, {0.092F * x, 0.075F, 0}, {x, 0, 0}, -0.55F);
    }
  }

  const Scene& scene_;
  const View& view_;
  const Humanoid& body_;
};

}  // namespace

std::vector<OpenPosePerson> open_pose_of(const Scene& scene, const View& view) {
  std::vector<OpenPosePerson> people;
  for (const Figure& figure : scene.document().figures) {
    if (const std::optional<Humanoid> body = Humanoid::of(scene.skeleton(), joints_of(figure)))
      people.push_back(Keypoints(scene, view, *body).person());
  }
  return people;
}

}  // namespace limber

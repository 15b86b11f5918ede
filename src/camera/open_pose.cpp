#include "camera/open_pose.h"

#include "camera/face_points.h"

namespace limber {
namespace {

class Keypoints {
 public:
  Keypoints(const Scene& scene, const RigGuide& guide, const View& view, int figure)
      : scene_(scene), guide_(guide), view_(view), body_(*guide.bodies[figure]), figure_(figure) {}

  OpenPosePerson person() const {
    OpenPosePerson found;
    found.body.fill(kZeroVector);
    found.face.fill(kZeroVector);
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
    if (body_.map(Part::Head) >= 0) add_face(found);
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
    if (!point_world || view_.depth(*point_world) <= 0) return kZeroVector;
    const Vec2 pixel = view_.project(*point_world);
    return view_.viewport().whole().contains(pixel) ? Vec3(pixel.x(), pixel.y(), 1) : kZeroVector;
  }

  void add_hand(Side side, std::array<Vec3, 21>& hand) const {
    hand.fill(kZeroVector);
    for (int f = 0; f < count(kFingers); ++f) {
      for (int i = 0; i < 4; ++i) hand[1 + (4 * f) + i] = seen(along(bone_of(kFingers[f], side), i));
      if (body_.map(kFingers[f], side) >= 0) hand[0] = seen(along(bone_of(Part::UpperArm, side), 2));
    }
  }

  /// What is turned away is left out, as a detector would.
  void add_face(OpenPosePerson& found) const {
    const FacePoints points = face_points(scene_, guide_, figure_);
    const auto if_facing = [&](int index, float least_cosine) -> Vec3 {
      const auto& [position_world, normal_world] = points[index];
      return normal_world.dot(view_.towards_eye(position_world)) > least_cosine ? seen(position_world) : kZeroVector;
    };
    found.body[0] = if_facing(kNoseTip, -0.4F);
    for (const int side : {0, 1}) {
      found.body[14 + side] = if_facing(kRightPupil + side, -0.1F);
      found.body[16 + side] = if_facing(kRightEar + side, -0.55F);
    }
    if (points[kNoseTip].normal_world.dot(view_.towards_eye(points[kNoseTip].position_world)) < -0.2F) return;
    for (int index = 0; index < count(found.face); ++index) found.face[index] = if_facing(index, -0.55F);
  }

  const Scene& scene_;
  const RigGuide& guide_;
  const View& view_;
  const Humanoid& body_;
  int figure_;
};

}  // namespace

std::vector<OpenPosePerson> open_pose_of(const Scene& scene, const RigGuide& guide, const View& view) {
  std::vector<OpenPosePerson> people;
  for (int figure = 0; figure < count(guide.bodies); ++figure) {
    if (guide.bodies[figure]) people.push_back(Keypoints(scene, guide, view, figure).person());
  }
  return people;
}

}  // namespace limber

// Taking keys to a figure's other side.
#include <map>

#include "base/error.h"
#include "scene/key_selection.h"
#include "scene/mirror.h"

namespace limber {
namespace {

/// How one channel's numbers become its twin's: `to + linear * (value - from)`, for each `size` of them in turn. It is
/// worked out once for a curve, serves its tangents too, and takes a value at rest to rest exactly.
struct ValueMirror {
  Mat4 linear = Mat4::Identity();
  Vec4 from = Vec4::Zero();
  Vec4 to = Vec4::Zero();
  int size = 1;

  Curve operator()(Curve keys) const {
    const auto map = [&](std::vector<float>& numbers, const Vec4& before, const Vec4& after) {
      for (int at = 0; at < count(numbers); at += size) {
        Vec4 value = Vec4::Zero();
        std::copy_n(&numbers[at], size, value.data());
        value = after + linear * (value - before);
        std::copy_n(value.data(), size, &numbers[at]);
      }
    };
    map(keys.values, from, to);
    map(keys.tangents, Vec4::Zero(), Vec4::Zero());
    return keys;
  }
};

/// The two sides of one figure.
class FigureSides {
 public:
  FigureSides(const Scene& scene, int figure)
      : scene_(scene),
        shape_(scene.skeleton(), joints_of(scene.document().figures[figure])),
        symmetry_(scene.skeleton(), shape_) {}

  /// Itself for a channel in the middle; nothing for that of a joint that is on one side only.
  std::optional<TrackId> twin_of(TrackId id) const {
    if (id.is_of_joint()) {
      const int partner = symmetry_.partner(id.owner);
      return partner < 0 ? std::nullopt : std::optional(TrackId{partner, id.channel});
    }
    const Handle& handle = scene_.handle(id.owner);
    if (symmetry_.partner(handle.end) == handle.end) return id;
    const auto is_like = [&](const Handle& other, int end) {
      return other.end == end && other.solver == handle.solver;
    };
    // Of several alike, the first goes with the first.
    auto earlier = std::ranges::count_if(scene_.document().handles, [&](const Handle& other) {
      return other.id < handle.id && is_like(other, handle.end);
    });
    for (const Handle& other : scene_.document().handles) {
      if (is_like(other, symmetry_.partner(handle.end)) && earlier-- == 0) return TrackId{other.id, id.channel};
    }
    refuse({"the handle on ", scene_.skeleton().describe(handle.end),
            " has no twin on the other side to take its keys: add one, or bake first"});
  }

  ValueMirror mirror_of(TrackId id) const { return id.is_of_joint() ? joint_mirror(id) : handle_mirror(id); }

 private:
  ValueMirror joint_mirror(TrackId id) const {
    const Transform rest = scene_.skeleton()[id.owner].standing();
    ValueMirror mirror{.size = count(values_of(rest, id.channel))};
    const auto image_of = [&](const Vec4& value) {
      Transform local = rest;
      std::copy_n(value.data(), mirror.size, values_of(local, id.channel).begin());
      local = mirrored_local(scene_.skeleton(), shape_, symmetry_, id.owner, local);
      Vec4 image = Vec4::Zero();
      std::ranges::copy(values_of(local, id.channel), image.data());
      return image;
    };
    std::ranges::copy(values_of(rest, id.channel), mirror.from.data());
    mirror.to = image_of(mirror.from);
    const float step = std::max(mirror.from.norm(), 1.0F);
    for (int k = 0; k < mirror.size; ++k) {
      mirror.linear.col(k) = id.channel == Channel::Rotation
                                 ? image_of(Vec4::Unit(k))
                                 : Vec4((image_of(mirror.from + Vec4::Unit(k) * step) - mirror.to) / step);
    }
    return mirror;
  }

  ValueMirror handle_mirror(TrackId id) const {
    const Vec3& left = symmetry_.left_world;
    const Mat3 reflection = Mat3::Identity() - 2 * left * left.transpose();
    ValueMirror mirror{.size = empty_curve(id.channel).width};
    if (id.channel == Channel::Twist) mirror.linear(0, 0) = -1;
    if (mirror.size == 3) {
      mirror.linear.topLeftCorner<3, 3>() = reflection;
      mirror.from = mirror.to = padded(symmetry_.middle_world);
    }
    if (id.channel != Channel::Orientation) return mirror;
    const int end = scene_.handle(id.owner).end;
    const auto standing_world = [&](int joint) { return orientation_of(linear_of(shape_.world[joint])); };
    for (int k = 0; k < 4; ++k) {
      Quat turn = Quat(Vec4(Vec4::Unit(k))) * standing_world(end).conjugate();
      turn.vec() = Vec3(-(reflection * turn.vec()));
      mirror.linear.col(k) = (turn * standing_world(symmetry_.partner(end))).coeffs();
    }
    return mirror;
  }

  const Scene& scene_;
  RestShape shape_;
  Symmetry symmetry_;
};

/// What a channel that has no curve holds. It is empty for a pole that the handle lacks.
std::vector<float> unkeyed_value(const Scene& scene, TrackId id) {
  if (id.is_of_joint()) {
    const auto numbers = values_of(scene.document().fk_pose[id.owner], id.channel);
    return {numbers.begin(), numbers.end()};
  }
  const Handle& handle = scene.handle(id.owner);
  std::vector<float> numbers;
  const auto add = [&](const auto& vector) { numbers.insert(numbers.end(), vector.begin(), vector.end()); };
  if (id.channel == Channel::Target) add(handle.target);
  if (id.channel == Channel::Orientation) add(handle.orientation.coeffs());
  if (id.channel == Channel::Pole && handle.pole) add(*handle.pole);
  if (id.channel == Channel::CurvePoints) std::ranges::for_each(handle.curve, add);
  if (id.channel == Channel::Twist) return {handle.twist_degrees};
  if (id.channel == Channel::Weight) return {handle.weight};
  if (id.channel == Channel::IkWeight) return {handle.ik_weight};
  return numbers;
}

/// A channel's curve, with keys added at the times of `like` that hold what it plays there.
Curve keyed_like(const Scene& scene, TrackId id, const Curve& like) {
  const Curve* const curve = scene.active_clip()->find(id);
  std::vector<float> value = curve == nullptr ? unkeyed_value(scene, id) : std::vector<float>(curve->width);
  if (value.empty()) refuse({"a keyed pole can be mirrored only if the other side's handle has a pole too"});
  if (count(value) != like.width) refuse({"the two sides' handles must have the same points for keys to be mirrored"});
  Curve keys{.times = like.times, .width = like.width, .is_rotation = like.is_rotation};
  for (int key = 0; key < like.size(); ++key) {
    if (curve != nullptr) curve->sample(like.time(key), value);
    keys.values.insert(keys.values.end(), value.begin(), value.end());
    keys.modes.push_back(std::min(like.modes[key], Interpolation::Smooth));
  }
  return curve == nullptr ? keys : with_keys(*curve, keys, scene.document().fps);
}

}  // namespace

void mirror_keys(Scene& scene, const KeySelection& selection) {
  const Clip* const original = scene.active_clip();
  if (original == nullptr) return;
  const double fps = scene.document().fps;
  const auto selected = [&](const Curve& curve) { return keys_at(curve, selection.frames, fps); };
  const auto others = [&](const Curve& curve) { return keys_not_at(curve, selection.frames, fps); };
  Clip clip = *original;
  std::map<int, FigureSides> figures;
  for (const auto& [id, curve] : original->tracks) {
    // A curve that has been replaced was swapped along with its twin.
    if (id.is_of_morph() || id.is_of_prop() || !selection.owners.includes(id) || clip.find(id) != &*curve) continue;
    const Curve ours = selected(*curve);
    if (ours.size() == 0) continue;
    const int figure = figure_of(scene.document(), id.is_of_joint() ? id.owner : scene.handle(id.owner).end);
    const FigureSides& sides = figures.try_emplace(figure, scene, figure).first->second;
    const std::optional<TrackId> twin = sides.twin_of(id);
    if (!twin) continue;

    const Curve* const found = original->find(*twin);
    const bool needs_keys = found == nullptr || found->width != ours.width ||
                            (ours.size() == curve->size() && selected(*found).size() == 0);
    const Curve twin_curve = needs_keys ? keyed_like(scene, *twin, *curve) : *found;
    clip.replace(*twin, with_keys(others(twin_curve), sides.mirror_of(id)(ours), fps));
    if (*twin != id) clip.replace(id, with_keys(others(*curve), sides.mirror_of(*twin)(selected(twin_curve)), fps));
  }
  scene.replace_active_clip(std::move(clip));
}

}  // namespace limber

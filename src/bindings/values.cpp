// The plain values that cross to JavaScript. The build writes their TypeScript types from these.
#include "bindings/guard.h"
#include "bindings/point.h"
#include "scene/keys.h"
#include "scene/pose_operation.h"

namespace limber::bindings {
namespace {

using emscripten::enum_;
using emscripten::register_optional;
using emscripten::register_type;
using emscripten::value_array;
using emscripten::value_object;

template <class Value, int... Index>
void bind_numbers(const char* name) {
  value_array<Value> array(name);
  (array.element(
       +[](const Value& value) { return reinterpret_cast<const float*>(&value)[Index]; },
       +[](Value& value, float number) { reinterpret_cast<float*>(&value)[Index] = number; }),
   ...);
}

void bind_rig() {
  bind_numbers<Vec3, 0, 1, 2>("Vec3");
  bind_numbers<Quat, 0, 1, 2, 3>("Quat");
  value_array<Point>("Point")
      .element(emscripten::index<0>())
      .element(emscripten::index<1>())
      .element(emscripten::index<2>());
  register_optional<Point>();
  register_optional<Vec3>();
  register_optional<Quat>();
  register_optional<Range3>();
  register_optional<int>();
  register_optional<float>();
  register_optional<bool>();
  register_optional<std::string>();
  register_type<List<int>>("number[]");
  register_optional<List<int>>();
  register_type<List<Vec3>>("Vec3[]");
  register_optional<List<Vec3>>();
  register_type<List<std::string>>("string[]");
  register_type<List<Joint>>("Joint[]");
  register_type<List<JointChange>>("JointChange[]");
  register_type<Typed<float>>("Float32Array");
  register_type<Typed<std::uint8_t>>("Uint8Array");

  enum_<Dimensions>("Dimensions").value("two", Dimensions::Two).value("three", Dimensions::Three);
  enum_<LimitKind>("LimitKind")
      .value("none", LimitKind::None)
      .value("axes", LimitKind::Axes)
      .value("cone", LimitKind::Cone);
  enum_<BonePoint>("BonePoint").value("head", BonePoint::Head).value("tail", BonePoint::Tail);
  value_object<Transform>("Transform")
      .field("translation", &Transform::translation)
      .field("rotation", &Transform::rotation)
      .field("scale", &Transform::scale);
  value_object<Range3>("Range3").field("min", &Range3::min).field("max", &Range3::max);
  value_object<Limits>("Limits")
      .field("kind", &Limits::kind)
      .field("range", &Limits::range_degrees)
      .field("swing", &Limits::swing_degrees)
      .field("frame", &Limits::frame)
      .field("origin", &Limits::origin);
  value_object<Joint>("Joint")
      .field("name", &Joint::name)
      .field("parent", &Joint::parent)
      .field("rest", &Joint::rest)
      .field("tip", &Joint::tip)
      .field("limits", &Joint::limits)
      .field("translationLimits", &Joint::translation_limits)
      .field("stiffness", &Joint::stiffness)
      .field("posable", &Joint::posable)
      .field("node", &Joint::node)
      .field("humanoid", &Joint::humanoid);
  value_object<JointChange>("JointChange")
      .field("joint", &JointChange::joint)
      .field("rotation", &JointChange::rotation_degrees)
      .field("position", &JointChange::position)
      .field("scale", &JointChange::scale);
}

void bind_handles() {
  enum_<GoalKind>("GoalKind")
      .value("position", GoalKind::Position)
      .value("orientation", GoalKind::Orientation)
      .value("both", GoalKind::Both);
  register_optional<GoalKind>();
  value_object<HandleChannels>("HandleChannels")
      .field(
          "target",
          +[](const HandleChannels& channels) {
            if (!channels.target) return std::optional<Point>();
            const Vec3d point = channels.target->cast<double>() + channels.target_remainder.cast<double>();
            return std::optional(Point{point.x(), point.y(), point.z()});
          },
          +[](HandleChannels& channels, const std::optional<Point>& target) {
            channels.target = target ? std::optional(rounded(*target)) : std::nullopt;
            channels.target_remainder = remainder_of(target.value_or(Point{}));
          })
      .field("orientation", &HandleChannels::orientation)
      .field("pole", &HandleChannels::pole)
      .field("twist", &HandleChannels::twist_degrees)
      .field("weight", &HandleChannels::weight)
      .field("ikWeight", &HandleChannels::ik_weight)
      .field(
          "curve",
          +[](const HandleChannels& channels) {
            return channels.curve ? std::optional(List<Vec3>(*channels.curve)) : std::nullopt;
          },
          +[](HandleChannels& channels, const std::optional<List<Vec3>>& curve) { channels.curve = items_of(curve); });
  value_object<HandleChange>("HandleChange")
      .field("channels", &HandleChange::channels)
      .field("solver", &HandleChange::solver)
      .field("root", &HandleChange::root)
      .field("end", &HandleChange::end)
      .field("goal", &HandleChange::goal)
      .field("enabled", &HandleChange::enabled)
      .field("iterations", &HandleChange::iterations)
      .field("tolerance", &HandleChange::tolerance)
      .field("softness", &HandleChange::softness)
      .field("fitCurve", &HandleChange::fits_curve)
      .field("fromPose", &HandleChange::starts_from_pose)
      .field("axis", &HandleChange::aim_axis_local)
      .field("clearsPole", &HandleChange::clears_pole)
      .field("clearsIterations", &HandleChange::clears_iterations)
      .field("clearsTolerance", &HandleChange::clears_tolerance);
}

}  // namespace

EMSCRIPTEN_BINDINGS(values) {
  bind_rig();
  bind_handles();
  enum_<Interpolation>("Interpolation")
      .value("step", Interpolation::Step)
      .value("linear", Interpolation::Linear)
      .value("smooth", Interpolation::Smooth);
  value_object<Camera>("Camera")
      .field("position", &Camera::position)
      .field("target", &Camera::target)
      .field("focalLength", &Camera::focal_length);
  register_optional<Camera>();
}

}  // namespace limber::bindings

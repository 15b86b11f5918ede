#include "viewer/editor/prop_commands.h"

#include "base/error.h"
#include "math/rotation.h"
#include "posing/guide_cache.h"
#include "posing/props.h"
#include "scene/props.h"
#include "viewer/editor/commands.h"
#include "viewer/editor/prop_drag.h"
#include "viewer/editor/prop_gizmo.h"
#include "viewer/editor/prop_placement.h"

namespace limber::viewer {
namespace {

LocalChange whole_change(const Transform& world) { return {world.rotation, world.translation, world.scale}; }

/// Files come in metres and in centimetres. This is the power of a hundred that makes a model fit in with the figures.
float unit_scale_for(const Editor& editor, const Prop& prop) {
  const float size = editor.guide().size;
  const float share = extent_local(prop).sizes().maxCoeff() / size;
  // Beside a figure that is measured in centimetres, a table in metres would pass for a thimble.
  const float least_share = size > 30 ? 0.02F : 0.004F;
  float scale = 1;
  for (int step = 0; step < 3 && share * scale < least_share; ++step) scale *= 100;
  for (int step = 0; step < 3 && share * scale > 10; ++step) scale /= 100;
  return scale;
}

/// `landing` says where the prop goes, once it is in the scene.
bool add_and_pick(Editor& editor, const Prop& prop, const LocalChange& start,
                  const std::function<Transform(const Prop&)>& landing) {
  int id = -1;
  const bool has_worked = editor.edit_once([&](Scene& scene) {
    id = add_prop(scene, prop, start);
    move_prop(scene, id, whole_change(landing(find_prop(scene.document(), id))));
  });
  if (!has_worked) return false;
  if (!handles_props(editor.tool())) editor.set_tool(Tool::AutoIk);
  editor.pick_prop(id);
  const Prop& added = *editor.picked_prop();
  if (!editor.is_camera_locked() && !is_in_view(editor, bounds_upright(editor.scene(), added, added.placed_world)))
    frame_figures(editor);
  return true;
}

void edit_picked_prop(Editor& editor, const std::function<void(Scene&, int id)>& change) {
  if (const int id = editor.selection().prop(); id >= 0) editor.edit_once([&](Scene& scene) { change(scene, id); });
}

/// A cup or a phone that a hand has taken askew is brought in front of the body, as a person would hold it.
void hold_upright(Scene& scene, const Humanoid& body, int id, Side side) {
  const Prop& prop = find_prop(scene.document(), id);
  const bool is_phone = prop.name == "phone";
  if (!prop.is_built_in || (!is_phone && prop.name != "cup") || scene.dimensions() == Dimensions::Two) return;
  const int shoulder = body.map(Part::UpperArm, side);
  const int elbow = body.map(Part::LowerArm, side);
  const bool is_upright = (shown_transform(scene, prop).rotation * kUnitY).dot(up_of(scene)) > 0.9F;
  if (is_upright || shoulder < 0 || elbow < 0 || body.map(Part::Hand, side) < 0) return;
  const Vec3 elbow_world = scene.world_position(elbow);
  const float arm = (elbow_world - scene.world_position(shoulder)).norm() +
                    (elbow_world - scene.world_position(prop.grips[0].joint)).norm();
  const Vec3 left = body.bearing(scene.skeleton(), scene.pose(), bone_of(Part::UpperChest)) * kUnitX;
  const Quat to_world = scene.document().upright.conjugate();
  const Quat heading = to_world * rotation_about(kUnitY, angle_about(up_of(scene), to_world * kUnitX, left));
  // The thumb is up, and the fingers point ahead and inwards. A phone's screen is tilted towards the face.
  const Quat left_bearing = rotation_about(kUnitX, radians(is_phone ? 35 : 0)) *
                            rotation_about(kUnitY, radians(is_phone ? -130 : -108)) * rotation_about(kUnitX, -kPi / 2);
  Vec3 reach = is_phone ? Vec3(-0.2F, -0.3F, 0.55F) : Vec3(-0.1F, -0.42F, 0.57F);
  if (side == Side::Right) reach.x() = -reach.x();
  const Transform hand_world{heading * on_side(left_bearing, side) * body.t_axes[bone_of(Part::Hand, side)],
                             scene.world_position(shoulder) + heading * reach * arm};
  const Transform wanted = compose_frames(hand_world, prop.grips[0].prop_local);
  move_prop(scene, id, {wanted.rotation, wanted.translation});
}

bool is_held_by(const Prop& prop, int joint) { return std::ranges::count(prop.grips, joint, &limber::Grip::joint) > 0; }

bool is_clasped(const Document& document, int joint) {
  return std::ranges::any_of(*document.clasps,
                             [&](const Clasp& clasp) { return std::ranges::count(clasp.joints, joint) > 0; });
}

std::vector<int> hands_of(const Editor& editor, int figure) {
  std::vector<int> hands;
  const std::optional<Humanoid>& body = editor.guide().bodies[figure];
  for (const Side side : kBothSides) {
    if (body && holding_joint(*body, side) >= 0) hands.push_back(holding_joint(*body, side));
  }
  return hands;
}

}  // namespace

void keep_cups_upright(Scene& scene, int figure) {
  const std::shared_ptr<const RigGuide> guide = guide_of(scene);
  const std::optional<Humanoid>& body = guide->bodies[figure];
  const Shared<std::vector<Prop>> props = scene.document().props;
  for (const Prop& prop : *props) {
    if (!body || prop.name != "cup" || prop.grips.size() != 1) continue;
    for (const Side side : kBothSides) {
      if (prop.grips[0].joint == body->map(Part::Hand, side)) hold_upright(scene, *body, prop.id, side);
    }
  }
}

std::string built_in_label(std::string_view name) {
  std::string label(name);
  label[0] = static_cast<char>(label[0] - 'a' + 'A');
  return label;
}

std::string prop_label(const Document& document, const Prop& prop) {
  std::string label = prop.is_built_in ? built_in_label(prop.name) : prop.name;
  if (label.empty()) label = "Model";
  std::ranges::replace_if(label, [](char c) { return static_cast<unsigned char>(c) < ' '; }, ' ');
  const auto earlier = std::ranges::count_if(
      *document.props, [&](const Prop& other) { return other.name == prop.name && other.id < prop.id; });
  return earlier == 0 ? label : text({label, " ", earlier + 1});
}

std::string describe_prop(const Editor& editor, const Prop& prop) {
  const Scene& scene = editor.scene();
  std::string words = prop_label(scene.document(), prop);
  for (const limber::Grip& grip : prop.grips)
    words += text({&grip == prop.grips.data() ? ", held by " : " and ", joint_label(scene.skeleton(), grip.joint)});
  // In hundredths of the figure's size, as for a joint.
  const Vec3 place =
      scene.document().upright * shown_transform(scene, prop).translation - Vec3(0, editor.floor_height(), 0);
  const Eigen::Vector3i at = (place * (100 / editor.guide().size)).array().round().cast<int>();
  return text({words, "; at ", at.x(), " across, ", at.y(), " up, ", at.z(), " forward"});
}

bool bring_in_prop(Editor& editor, const Prop& prop) {
  LocalChange start;
  if (!prop.is_built_in) start.scale = Vec3::Constant(unit_scale_for(editor, prop));
  return add_and_pick(editor, prop, start, [&](const Prop& added) { return landing_of(editor, added); });
}

void bring_in_model(Editor& editor, const Prop& prop, std::span<const std::string> warnings) {
  if (!bring_in_prop(editor, prop)) return;
  std::string words = text({in_quotes(prop.name), " is now a prop in this scene."});
  if (const float scale = unit_scale_for(editor, prop); scale != 1)
    words += text({" It was scaled by ", scale, " to suit the figure."});
  if (size_of_prop(*editor.picked_prop()) > editor.guide().size) words += " Its white square scales it.";
  editor.notice = {words, warnings.empty() ? Tone::Good : Tone::Warning};
  for (const std::string& warning : warnings.first(std::min<size_t>(warnings.size(), 3)))
    editor.notice.text += text({"\n", warning});
}

float size_of_prop(const Prop& prop) {
  return extent_local(prop).sizes().cwiseProduct(prop.placed_world.scale).cwiseAbs().maxCoeff();
}

void resize_picked_prop(Editor& editor, float size) {
  const Prop* const prop = editor.picked_prop();
  if (prop == nullptr || !(size_of_prop(*prop) > 0)) return;
  const float factor = size / size_of_prop(*prop);
  const Transform& placed = prop->placed_world;
  LocalChange change{.scale = Vec3(placed.scale * factor)};
  if (prop->grips.empty()) {
    const Vec3 foot_world =
        editor.scene().document().upright.conjugate() * foot_of(bounds_upright(editor.scene(), *prop, placed));
    change.translation = foot_world + (placed.translation - foot_world) * factor;
  }
  editor.edit([&, id = prop->id](Scene& scene) { move_prop(scene, id, change); });
}

void duplicate_picked_prop(Editor& editor) {
  if (editor.picked_prop() == nullptr) return;
  const Prop original = *editor.picked_prop();
  Prop copy = original;
  copy.grips.clear();
  add_and_pick(editor, copy, {}, [&](const Prop& added) { return landing_beside(editor, added, original); });
}

void remove_picked_prop(Editor& editor) { edit_picked_prop(editor, remove_prop); }

void put_down_picked_prop(Editor& editor) {
  edit_picked_prop(editor, [&](Scene& scene, int id) {
    if (!find_prop(scene.document(), id).grips.empty()) release(scene, id);
    const Prop& prop = find_prop(scene.document(), id);
    const Box3 bounds = bounds_upright(scene, prop, prop.placed_world);
    // From its middle, so that one that is half sunk in a table comes up on to it.
    const float rise = ground_under(editor, bounds.center(), id) - bounds.min().y();
    move_prop(scene, id, {.translation = Vec3(prop.placed_world.translation + up_of(scene) * rise)});
  });
}

void nudge_picked_prop(Editor& editor, const Vec2& by_pixels) {
  const Prop* const prop = editor.picked_prop();
  if (prop == nullptr) return;
  editor.commit();
  // By a point above its pivot, which gives Rotate a lever.
  const Vec3 pivot = pivot_world(editor.scene(), *prop);
  const Vec2 pixel = editor.view().project(pivot) - Vec2(0, 80);
  PropDrag(editor, PropPick{pivot, pivot, prop->id}, pixel).move(editor, pixel + by_pixels);
  editor.commit();
}

void hold_picked_prop(Editor& editor, std::initializer_list<Side> sides) {
  if (editor.picked_body() == nullptr) return;
  const Humanoid body = *editor.picked_body();
  edit_picked_prop(editor, [&](Scene& scene, int id) {
    if (!find_prop(scene.document(), id).grips.empty()) release(scene, id);
    for (const Side side : sides) {
      const int hand = holding_joint(body, side);
      if (hand < 0) refuse({"This figure has no ", side == Side::Left ? "left" : "right", " hand."});
      if (is_clasped(scene.document(), hand)) release_hands(scene, hand);
      const Shared<std::vector<Prop>> props = scene.document().props;
      for (const Prop& other : *props) {
        if (is_held_by(other, hand)) release(scene, other.id, hand);
      }
      hold(scene, id, hand);
      if (side == *sides.begin()) hold_upright(scene, body, id, side);
    }
  });
}

void release_picked_prop(Editor& editor) {
  edit_picked_prop(editor, [](Scene& scene, int id) { release(scene, id); });
}

int holding_joint(const Humanoid& body, Side side) {
  return body.map(body.map(Part::Hand, side) >= 0 ? Part::Hand : Part::LowerArm, side);
}

bool is_hand_busy(const Document& document, int joint) {
  return is_clasped(document, joint) ||
         std::ranges::any_of(*document.props, [&](const Prop& prop) { return is_held_by(prop, joint); });
}

std::optional<std::array<int, 2>> hands_to_join(const Editor& editor) {
  const Scene& scene = editor.scene();
  const int picked = editor.selection().figure();
  std::optional<std::array<int, 2>> nearest;
  float least = kInfinity;
  for (int figure = 0; figure < count(scene.document().figures); ++figure) {
    if (figure == picked) continue;
    for (const int other : hands_of(editor, figure)) {
      for (const int own : hands_of(editor, picked)) {
        const float distance = (scene.world_position(own) - scene.world_position(other)).norm();
        if (distance >= least || is_hand_busy(scene.document(), own) || is_hand_busy(scene.document(), other)) continue;
        least = distance;
        nearest = {own, other};
      }
    }
  }
  return nearest;
}

void join_hands(Editor& editor) {
  if (const std::optional<std::array<int, 2>> hands = hands_to_join(editor))
    editor.edit_once([&](Scene& scene) { hold_hands(scene, (*hands)[0], (*hands)[1]); });
}

std::vector<int> joined_hands(const Editor& editor) {
  std::vector<int> hands = hands_of(editor, editor.selection().figure());
  std::erase_if(hands, [&](int hand) { return !is_clasped(editor.scene().document(), hand); });
  return hands;
}

void part_hands(Editor& editor) {
  editor.edit_once([&](Scene& scene) {
    for (const int hand : joined_hands(editor)) {
      if (is_clasped(scene.document(), hand)) release_hands(scene, hand);
    }
  });
}

}  // namespace limber::viewer

#include "base/capacity.h"
#include "base/error.h"
#include "figures/as_body.h"
#include "figures/figures.h"
#include "figures/human.h"
#include "humanoid/bones.h"
#include "io/link/parts.h"
#include "io/link/twins.h"
#include "math/rotation.h"

namespace limber::link {
namespace {

constexpr int kRestWidth = 16;
constexpr int kCompactRestWidth = 14;
constexpr int kLimitWidth = 12;

// Part of the format: never change them.
/// The mannequin with the second table of limits. Plain "mannequin" has the first.
constexpr const char* kSecondMannequin = "m2";
constexpr std::array kSides = {"", "left", "right"};
constexpr std::array kBodyParts = {"hips", "spine",    "chest",    "upperChest", "neck",   "head",     "jaw",
                                   "Eye",  "Shoulder", "UpperArm", "LowerArm",   "Hand",   "UpperLeg", "LowerLeg",
                                   "Foot", "Toes",     "Thumb",    "Index",      "Middle", "Ring",     "Little"};
constexpr std::array kFingerParts = {"", "Metacarpal", "Proximal", "Intermediate", "Distal"};
constexpr int kHumanoidWidth = 9;
constexpr int kHumanoidCodes = kSides.size() * kBodyParts.size() * kFingerParts.size();

std::string humanoid_name(int code) {
  const int fingers = count(kFingerParts);
  const int parts = count(kBodyParts);
  return text({kSides[code / fingers / parts], kBodyParts[code / fingers % parts], kFingerParts[code % fingers]});
}

void code_humanoid(Coder& coder, std::string& name, const std::string& base) {
  int code = coder.is_reading() || name == base ? kHumanoidCodes : 0;
  while (code < kHumanoidCodes && humanoid_name(code) != name) ++code;
  if (!coder.flag(code < kHumanoidCodes)) return coder.words(name, base);
  code = static_cast<int>(coder.fixed(code, kHumanoidWidth));
  if (code >= kHumanoidCodes) reject("it names an unknown humanoid bone");
  name = humanoid_name(code);
}

void code_range(Coder& coder, Range3& range, const Range3& base) {
  coder.vector(range.min, base.min);
  coder.vector(range.max, base.max);
}

/// `before` is the last limited joint's: fingers are much alike.
void code_limits(Coder& coder, Limits& limits, const Limits& before) {
  limits.kind = static_cast<LimitKind>(coder.fixed(static_cast<std::uint32_t>(limits.kind), 2));
  if (limits.kind > LimitKind::Cone) reject("it has an unknown kind of limit");
  code_range(coder, limits.range_degrees, before.range_degrees);
  coder.real(limits.swing_degrees, before.swing_degrees);
  const Quat frame = coder.is_compact() && before.frame ? *before.frame : Quat::Identity();
  if (coder.has(limits.frame, frame)) coder.rotation(*limits.frame, frame, kLimitWidth);
  coder.rotation(limits.origin, Quat::Identity(), kLimitWidth);
}

/// When reading, the joint starts as a copy of `base`.
void code_joint(Coder& coder, Joint& joint, const Joint& base, Limits& last_limits) {
  joint.parent = coder.integer(joint.parent, base.parent);
  joint.node = coder.integer(joint.node, base.node);
  joint.posable = coder.flag(joint.posable);
  coder.words(joint.name, base.name);
  code_humanoid(coder, joint.humanoid, base.humanoid);
  code_transform(coder, joint.rest, base.rest, joint.parent < 0, coder.is_compact() ? kCompactRestWidth : kRestWidth);
  if (coder.flag(joint.limits != base.limits)) {
    code_limits(coder, joint.limits, last_limits);
    last_limits = joint.limits;
  }
  if (!coder.flag(joint.tip != base.tip || joint.translation_limits != base.translation_limits ||
                  joint.stiffness != base.stiffness || joint.stance != base.stance))
    return;
  if (coder.has(joint.tip, Vec3(kZeroVector))) coder.offset(*joint.tip, kZeroVector);
  if (coder.has(joint.translation_limits, Range3())) code_range(coder, *joint.translation_limits, {});
  coder.vector(joint.stiffness);
  if (coder.has(joint.stance, Quat::Identity())) coder.rotation(*joint.stance, Quat::Identity(), kLimitWidth);
}

/// Makes each figure once, however often a link names it.
const Document& built_in(std::vector<Document>& made, const std::string& name) {
  for (const Document& document : made) {
    if (document.figures[0].built_in == name) return document;
  }
  return made.emplace_back(make_figure(name));
}

/// Throws if there is no such figure.
bool takes_shape(const std::string& name) {
  const auto known = std::ranges::find(built_in_figures(), name, &BuiltIn::name);
  if (known == built_in_figures().end())
    fail(ErrorCode::NewerVersion, {"the figure ", in_quotes(name), " in this link needs a newer version of Limber"});
  return known->shape.has_value();
}

/// It only decides which joints the link spells out.
bool has_first_limits(const Figure& mannequin, std::span<const Joint> joints) {
  const Limits first = t_pose_limits(bone_of(Part::Spine), LimitTable::First);
  return mannequin.joint_count > 1 && joints[mannequin.first_joint + 1].limits == first;
}

void code_joints(Coder& coder, const Figure& figure, std::span<const Joint> standard, std::vector<Joint>& joints) {
  const int first = figure.first_joint;
  const auto base_at = [&](int j) {
    if (j >= count(standard))
      return Joint{.parent = j == 0 ? -1 : first + j - 1, .node = j == 0 ? -1 : joints[first + j - 1].node};
    Joint base = standard[j];
    if (base.parent >= 0) base.parent += first;
    return base;
  };
  bool has_changes = false;
  for (int j = 0; j < figure.joint_count && !coder.is_reading(); ++j) has_changes |= joints[first + j] != base_at(j);
  has_changes = coder.flag(has_changes);
  Limits last_limits;
  std::vector<int> twin_distances;
  int last_distance = 0;
  for (int j = 0; j < figure.joint_count; ++j) {
    Joint base = base_at(j);
    int distance = 0;
    if (coder.is_compact() && has_changes && standard.empty() && j > 0) {
      if (!coder.is_reading()) distance = distance_to_twin(&joints[first], twin_distances);
      if (coder.flag(distance > 0)) {
        last_distance = distance = coder.integer(distance, last_distance);
        if (distance < 1 || distance > j) reject("a joint mirrors one that is not there");
        mirror_into(base, joints[first + j - distance]);
      } else {
        base.name = next_in_series(joints[first + j - 1].name);
      }
    }
    twin_distances.push_back(distance);
    if (coder.is_reading()) joints.push_back(base);
    if (has_changes && coder.flag(joints[first + j] != base)) code_joint(coder, joints[first + j], base, last_limits);
  }
}

/// Of a compact link. A nearly straight limb's hinge turns by degrees when its bones are rounded.
std::vector<Joint> joints_as_read(Document document) {
  std::vector<Joint> joints = document.skeleton->joints();
  Coder writer = Coder::writing(false);
  writer.make_compact();
  const std::vector<BodyShape> shapes = shapes_of(document.figures);
  code_figures(writer, document.figures, joints, shapes);
  Coder reader = Coder::reading(writer.bits());
  reader.make_compact();
  document.figures.clear();
  joints.clear();
  code_figures(reader, document.figures, joints, shapes);
  return joints;
}

bool are_alike(const Limits& a, const Limits& b) {
  const auto is_near = [](const Quat& p, const Quat& q) { return angle_between(p, q) < radians(0.5F); };
  return a.kind == b.kind && a.range_degrees == b.range_degrees && a.swing_degrees == b.swing_degrees &&
         is_near(a.origin, b.origin) && (a.frame && b.frame ? is_near(*a.frame, *b.frame) : !a.frame && !b.frame);
}

}  // namespace

void code_transform(Coder& coder, Transform& local, const Transform& base, bool is_root, int width) {
  coder.rotation(local.rotation, base.rotation, width);
  if (!coder.flag(local.translation != base.translation || local.scale != base.scale)) {
    local.translation = base.translation;
    local.scale = base.scale;
  } else if (is_root) {  // which may stand any number of its own sizes from the origin
    coder.vector(local.translation, base.translation);
    coder.vector(local.scale, base.scale);
  } else {
    coder.offset(local.translation, base.translation);
    // A scale of 0.01 is nothing beside its distance from 1, so that distance must not be rounded.
    if (coder.flag(!local.scale.isApprox(base.scale, coder.is_compact() ? 1e-4F : 1e-5F))) {
      coder.vector(local.scale, base.scale);
    } else if (coder.is_reading()) {
      local.scale = base.scale;
    }
  }
}

Document without_own_limits(Document document) {
  std::vector<Joint> joints = document.skeleton->joints();
  for (const Figure& figure : document.figures) {
    for (int j = 0; j < figure.joint_count && figure.built_in.empty(); ++j) {
      joints[figure.first_joint + j].limits = {};
      joints[figure.first_joint + j].stiffness.setZero();
    }
  }
  document.skeleton = document.skeleton->with_joints(std::move(joints));
  return document;
}

void code_limit_changes(Coder& coder, Document& document) {
  Document usual = without_own_limits(document);
  usual.clips.clear();
  if (!coder.is_reading()) usual.skeleton = usual.skeleton->with_joints(joints_as_read(usual));
  for (int f = 0; f < count(usual.figures); ++f) {
    if (usual.figures[f].built_in.empty()) limit_bones(usual, f);
  }
  std::vector<Joint> joints = (coder.is_reading() ? usual : document).skeleton->joints();
  for (int j = 0; j < count(joints); ++j) {
    Limits& limits = joints[j].limits;
    const Joint& base = (*usual.skeleton)[j];
    if (!coder.flag(joints[j].stiffness != base.stiffness || !are_alike(limits, base.limits))) continue;
    code_limits(coder, limits, base.limits);
    // The link may be from a release whose usual limits were others.
    limits.range_degrees.max = limits.range_degrees.max.cwiseMax(limits.range_degrees.min);
    coder.vector(joints[j].stiffness, base.stiffness);
  }
  document.skeleton = document.skeleton->with_joints(std::move(joints));
}

void code_figures(Coder& coder, std::vector<Figure>& figures, std::vector<Joint>& joints,
                  std::span<const BodyShape> shapes) {
  std::vector<Document> made;
  figures.resize(coder.size(count(figures), 4));
  int next_joint = 0;
  for (Figure& figure : figures) {
    std::string name = figure.built_in;
    if (!coder.is_reading() && name == "mannequin" && !has_first_limits(figure, joints)) name = kSecondMannequin;
    coder.words(name, "mannequin");
    figure.built_in = name == kSecondMannequin ? "mannequin" : name;
    coder.words(figure.model_url);
    std::vector<Joint> standard;
    if (!figure.built_in.empty() && takes_shape(figure.built_in)) {
      if (shapes.empty()) reject("a figure lacks its shape");
      figure.shape = shapes.front();
      standard = human_joints(shapes.front());
      shapes = shapes.subspan(1);
    } else if (!figure.built_in.empty()) {
      const Document& document = built_in(made, figure.built_in);
      standard = document.skeleton->joints();
      if (name == "mannequin") standard = first_mannequin_joints(std::move(standard));
      figure.model = document.figures[0].model;
    }
    figure.first_joint = next_joint;
    figure.joint_count = count(standard) + coder.size(std::max(figure.joint_count - count(standard), 0));
    next_joint += figure.joint_count;
    if (next_joint > static_cast<int>(capacity::kJoints))
      fail(ErrorCode::TooLarge, {"the link has more than the ", capacity::kJoints, " joints that a scene may have"});
    code_joints(coder, figure, standard, joints);
  }
  if (!shapes.empty()) reject("a shape lacks its figure");
}

}  // namespace limber::link

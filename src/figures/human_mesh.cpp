// The human figure's flesh: the forms of a figure-drawing book, melted into one skin.
#include "figures/blobs.h"
#include "figures/human_frame.h"

namespace limber {
namespace {

/// The skin is one surface over all its bones. Any other tissue has a rigid one for each bone.
enum class Tissue : std::uint8_t {
  Skin,
  Filler,
  Palm,
  Finger,
  Face,
  Hair,
  Line,
  Eyeball,
  Iris,
  // These are skin that sags with age and weight.
  Belly,
  Bust,
};

/// Linear RGBA.
using TissueColor = std::array<std::uint8_t, 4>;
constexpr TissueColor kClay = {166, 134, 106, 255};
constexpr TissueColor kDarkClay = {52, 34, 23, 255};
constexpr TissueColor kGreyHair = {128, 120, 112, 255};
constexpr TissueColor kShirtCloth = {92, 128, 146, 255};
constexpr TissueColor kShortsCloth = {34, 44, 66, 255};

struct Finish {
  /// Millimetres between vertices.
  float cell;
  TissueColor color;
};

/// By tissue.
constexpr std::array<Finish, 9> kFinishes = {{
    {16, kClay},
    {15, kClay},
    {8, kClay},
    {7.5F, kClay},
    {5.5F, kClay},
    {7.5F, kDarkClay},
    {2.5F, kDarkClay},
    {4, {210, 190, 166, 255}},
    {2.5F, {23, 13, 7, 255}},
}};

/// A Blob as it is drawn on a man's left half in the T-pose, in millimetres, and how it differs on others.
struct HumanForm {
  using Triple = std::array<std::int16_t, 3>;

  Tissue tissue;
  /// It moves and stretches with this bone as the proportions change.
  Part part;
  std::int8_t blend;
  Triple start;
  Triple span;
  std::uint8_t taper_percent;
  Triple radii;
  Triple female_radii;
  Triple female_shift;
  /// What each adds to the radii, at its greatest.
  std::int8_t fat;
  std::int8_t muscle;
  std::int8_t infancy;
};

constexpr auto kForms = [] {
  using enum Tissue;
  using enum Part;
  return std::to_array<HumanForm>({
#include "figures/human_forms.inc"
  });
}();

constexpr std::array kFingerRadii = {12.5F, 9.8F, 10.0F, 9.5F, 8.6F};

/// The skin's groups of blobs.
constexpr int kTrunkGroup = 0;
constexpr int kArmGroup = 1;
constexpr int kLegGroup = 2;
/// The skin is modelled with the arms lowered by 40 degrees, in the middle of their range, and with the legs 10 degrees
/// out, so that the thighs stay apart. These are the cosines and sines.
constexpr std::array<std::array<float, 2>, 3> kModelledTurns = {{{1, 0}, {0.766F, -0.6428F}, {0.9848F, 0.1736F}}};

Vec3 drawn(const HumanForm::Triple& numbers) {
  return {static_cast<float>(numbers[0]), static_cast<float>(numbers[1]), static_cast<float>(numbers[2])};
}

float eased(float value, float from, float to) {
  const float share = ramp(value, from, to);
  return share * share * (3 - (2 * share));
}

TissueColor mixed_color(TissueColor from, const TissueColor& to, float share) {
  for (int k = 0; k < 3; ++k) from[k] += static_cast<int>(static_cast<float>(to[k] - from[k]) * share);
  return from;
}

/// About Z, and scaled by the length of (cosine, sine).
Vec3 swung(const Vec3& v, float cosine, float sine) {
  return {(cosine * v.x()) - (sine * v.y()), (sine * v.x()) + (cosine * v.y()), v.z()};
}

/// Keeps the four greatest weights.
void add_influence(Influences& influences, Part part, float weight) {
  const auto least = std::ranges::min_element(influences.weights) - influences.weights.begin();
  if (weight <= influences.weights[least]) return;
  influences.weights[least] = weight;
  influences.bones[least] = static_cast<std::uint16_t>(human_joint_of(bone_of(part)));
}

/// Shares a weight among a run of bones. Each of `onward` is the share that goes on past one of them.
void share_along(Influences& influences, Part first, float weight, std::initializer_list<float> onward) {
  int bone = bone_of(first);
  for (const float share : onward) {
    add_influence(influences, part_of(bone++), weight * (1 - share));
    weight *= share;
  }
  add_influence(influences, part_of(bone), weight);
}

class Sculptor {
 public:
  explicit Sculptor(const BodyShape& shape) : shape_(shape), frame_(shape) {
    const float strength = shape.muscle > 0.5F ? 1 - (0.25F * frame_.femininity) : 0.6F;
    const float youth = 1 - frame_.maturity;
    muscle_ = (((2 * shape.muscle) - 1) * strength * (1 - (0.6F * youth))) - (0.6F * youth) - (0.45F * frame_.old_age);
    muscle_ = std::max(muscle_, -0.7F);  // With less, the forms come apart.
    geometry_.influence_sets = 1;
  }

  Geometry sculpt() {
    std::vector<Blob> blobs;
    for (int f = 0; f < count(kForms); ++f) {
      const HumanForm& form = kForms[f];
      blobs.push_back(blob_of(form));
      const HumanForm& next = kForms[(f + 1) % count(kForms)];
      const Tissue surface = surface_of(form);
      if (surface_of(next) == surface && (surface == Tissue::Skin || next.part == form.part)) continue;
      add_surface(blobs, surface, form.part);
      blobs.clear();
    }
    for (int bone = bone_of(Part::Thumb); bone < count(frame_.joints); ++bone)
      add_surface(std::array{finger_blob(bone)}, Tissue::Finger, part_of(bone));
    add_right_half();
    return std::move(geometry_);
  }

 private:
  static Tissue surface_of(const HumanForm& form) { return form.tissue >= Tissue::Belly ? Tissue::Skin : form.tissue; }
  const Vec3& joint(Part part) const { return frame_.joints[bone_of(part)]; }
  const Vec3& pivot_of(int group) const { return joint(group == kArmGroup ? Part::UpperArm : Part::UpperLeg); }

  /// How far a form is from the man's towards the woman's. A child has the woman's softer face.
  float femininity_of(const HumanForm& form) const {
    if (form.tissue == Tissue::Bust) return shape_.femininity * squared(frame_.maturity);
    if (form.tissue == Tissue::Hair) return shape_.femininity;
    return surface_of(form) != Tissue::Skin && form.part == Part::Head ? 1 - ((1 - shape_.femininity) * frame_.maturity)
                                                                       : frame_.femininity;
  }

  /// An infant's features lie lower on its head: the eyes most, and the chin and the crown not at all.
  float lowered_feature(float height) const {
    return height - (14 * frame_.infancy * std::min(ramp(height, 1520, 1637), ramp(height, 1750, 1637)));
  }

  Blob blob_of(const HumanForm& form) const {
    const float female = femininity_of(form);
    const float heavy = std::max(frame_.fat, 0.0F);
    Vec3 start = drawn(form.start) + drawn(form.female_shift) * female;
    Vec3 span = drawn(form.span);
    float blend = form.blend;
    float fat = frame_.fat;
    if (form.tissue >= Tissue::Belly) {
      const bool is_bust = form.tissue == Tissue::Bust;
      fat = is_bust ? fat * female : fat + (0.2F * frame_.old_age);
      // A belly swells every way, and is lifted so that it stays clear of the seat.
      start.y() -= (26 * frame_.old_age) + ((is_bust ? 10.0F : -14.0F) * heavy);
      start.z() += is_bust ? (26 * female * heavy) - (30 * (1 - female)) : 14 * heavy;
    }
    float growth = (static_cast<float>(form.fat) * fat) + (static_cast<float>(form.muscle) * muscle_) +
                   (static_cast<float>(form.infancy) * frame_.infancy);
    int group = kTrunkGroup;
    if (surface_of(form) == Tissue::Skin) {
      if (form.part >= Part::UpperArm) group = form.part < Part::UpperLeg ? kArmGroup : kLegGroup;
      // Fat and youth hide the forms. Melting them further also swells them, which youth must not.
      growth -= 0.06F * blend * (1 - frame_.maturity);
      blend *= 1 + (0.7F * heavy) + (0.8F * (1 - frame_.maturity));
    } else if (form.part == Part::Head && form.radii[1] < 50) {
      span.y() = lowered_feature(start.y() + span.y()) - lowered_feature(start.y());
      start.y() = lowered_feature(start.y());
    }
    const int bone = bone_of(form.part);
    const Vec3 scale = frame_.scale_of(bone);
    start = frame_.joints[bone] + scale.cwiseProduct(start - HumanFrame::drawn_joint(bone));
    const Vec3 radii = drawn(form.radii) * (1 - female) + drawn(form.female_radii) * female + Vec3::Constant(growth);
    const auto [cosine, sine] = kModelledTurns[group];
    return {.start = group == kTrunkGroup ? start : pivot_of(group) + swung(start - pivot_of(group), cosine, sine),
            .span = scale.cwiseProduct(span),
            .radii = scale.cwiseProduct(radii.cwiseMax(1)),
            .turn = {cosine, sine},
            .taper = static_cast<float>(form.taper_percent) / 100,
            .blend = blend * scale.z(),
            .group = group};
  }

  Blob finger_blob(int bone) const {
    const int index = bone - bone_of(Part::Thumb);
    const int knuckle = index % 3;
    const float plumpness = 1 + (0.12F * (frame_.fat + frame_.infancy)) - (0.06F * frame_.femininity);
    // The thumb's first bone lies in the ball of the thumb.
    const float thickness = index == 0 ? 1.4F : 1 - (0.09F * static_cast<float>(knuckle));
    return {.start = frame_.joints[bone],
            .span = frame_.span_of(bone) * (knuckle == 2 ? 0.7F : 1),
            .radii = frame_.scale_of(bone) * (kFingerRadii[index / 3] * plumpness * thickness),
            .taper = index == 0 ? 0.66F : 0.9F};
  }

  void weigh_trunk(const Vec3& at, float weight, Influences& influences) const {
    const float unit = frame_.scale_of(0).y();
    const auto above = [&](Part part, float reach) {
      return eased(at.y() - joint(part).y(), -reach * unit, reach * unit);
    };
    const Vec3& shoulder = joint(Part::UpperArm);
    const Vec3& neck = joint(Part::Neck);
    const float collar = eased(at.x(), 30, shoulder.x()) * eased(at.y() - shoulder.y(), -170 * unit, -30 * unit) *
                         eased(at.y(), joint(Part::Head).y(), neck.y());
    add_influence(influences, Part::Shoulder, weight * collar);
    // The neck's root slopes down towards the front.
    const float of_neck = eased(at.y() - neck.y() + (0.4F * (at.z() - neck.z())), -25, 40) * eased(at.x(), 120, 60);
    share_along(
        influences, Part::Hips, weight * (1 - collar),
        {above(Part::Spine, 75), above(Part::Chest, 75), above(Part::UpperChest, 75), of_neck, above(Part::Head, 35)});
  }

  /// Also takes the vertex from the modelled pose to the T-pose, so that skinning brings it back exactly.
  Influences bind_skin(BlobVertex& vertex) const {
    const auto [to_trunk, to_arm, to_leg] = vertex.distances;
    const int limb = to_arm < to_leg ? kArmGroup : kLegGroup;
    const auto [cosine, sine] = kModelledTurns[limb];
    const Vec3& pivot = pivot_of(limb);
    const Vec3 from_pivot = vertex.position - pivot;
    const Vec3 on_limb = swung(from_pivot, cosine, -sine);
    const Vec3 at = pivot + on_limb;
    const float nearer_limb = std::min(to_trunk, 70.0F) - std::min(vertex.distances[limb], 70.0F);

    Influences influences;
    float share = 0;
    if (std::min(to_arm, to_leg) > 70) {
      // It is all the trunk's.
    } else if (limb == kArmGroup) {
      share = eased(nearer_limb + (0.25F * std::min(on_limb.x(), 160.0F)) + 4, -48, 48) * eased(to_arm, 70, 20);
      share_along(influences, Part::UpperArm, share, {eased(at.x() - joint(Part::LowerArm).x(), -28, 28)});
    } else {
      // The plane of symmetry follows neither leg.
      share = eased(nearer_limb - (0.3F * (on_limb.y() + 40)), -60, 60) * eased(vertex.position.x(), 0, 30);
      share_along(influences, Part::UpperLeg, share,
                  {eased(at.y() - joint(Part::LowerLeg).y(), 40, -40), eased(at.y() - joint(Part::Foot).y(), 30, -20),
                   eased(at.z() - joint(Part::Toes).z(), -20, 20)});
    }
    if (share < 1) weigh_trunk(vertex.position, 1 - share, influences);
    const float sum = influences.weights[0] + influences.weights[1] + influences.weights[2] + influences.weights[3];
    for (float& weight : influences.weights) weight /= sum;
    if (share == 0) return influences;

    const float mixed_cosine = 1 - share + (share * cosine);
    const float mixed_sine = share * sine;
    const float shrinking = squared(mixed_cosine) + squared(mixed_sine);
    vertex.position = pivot + swung(from_pivot, mixed_cosine / shrinking, -mixed_sine / shrinking);
    vertex.normal = direction_or(swung(vertex.normal, mixed_cosine, -mixed_sine), kUnitY);
    return influences;
  }

  /// Every figure wears a close T-shirt and shorts, which are only colour, so that they hide none of its forms.
  TissueColor dressed_color(const Vec3& at) const {
    const auto past = [](float millimetres) { return ramp(millimetres, -8, 8); };
    Vec3 from_collar = at - joint(Part::Neck) - Vec3(0, 20, 8);
    from_collar.y() = std::min(from_collar.y(), 0.0F);
    const float collar = (80 + (24 * frame_.fat)) * frame_.scale_of(bone_of(Part::Neck)).x();
    const float sleeve = std::lerp(joint(Part::UpperArm).x(), joint(Part::LowerArm).x(), 0.45F);
    const float hem = std::lerp(joint(Part::UpperLeg).y(), joint(Part::LowerLeg).y(), 0.62F);
    const float bare = past(std::max({collar - from_collar.norm(), at.x() - sleeve, hem - at.y()}));
    return mixed_color(mixed_color(kShortsCloth, kShirtCloth, past(at.y() - joint(Part::Hips).y())), kClay, bare);
  }

  void add_surface(std::span<const Blob> blobs, Tissue tissue, Part part) {
    auto [cell, color] = kFinishes[static_cast<int>(tissue)];
    if (tissue == Tissue::Hair) color = mixed_color(color, kGreyHair, ramp(shape_.age, 45, 75));
    BlobMesh mesh = mesh_blobs(blobs, cell * frame_.scale_of(tissue == Tissue::Skin ? 0 : bone_of(part)).z());
    for (const int index : mesh.indices) geometry_.indices.push_back(count(geometry_.positions) + index);
    for (BlobVertex& vertex : mesh.vertices) {
      Influences rigid;
      add_influence(rigid, part, 1);
      geometry_.influences.push_back(tissue == Tissue::Skin ? bind_skin(vertex) : rigid);
      // The soles and the hair are drawn a little too far, and cut off here.
      vertex.position.y() = std::clamp(vertex.position.y(), 0.0F, HumanFrame::kHeight);
      geometry_.positions.emplace_back(vertex.position * (shape_.height / HumanFrame::kHeight));
      geometry_.normals.push_back(vertex.normal);
      geometry_.colors.push_back(tissue <= Tissue::Filler ? dressed_color(vertex.position) : color);
    }
  }

  /// The halves share the vertices that lie between them.
  void add_right_half() {
    const Vec3 mirror(-1, 1, 1);
    std::vector<std::uint32_t> twins(geometry_.positions.size());
    for (int v = 0; v < count(twins); ++v) {
      const bool is_shared = geometry_.positions[v].x() == 0;
      twins[v] = is_shared ? v : count(geometry_.positions);
      if (is_shared) continue;
      Influences influences = geometry_.influences[v];
      for (std::uint16_t& bone : influences.bones) bone += human_bone_of(bone) >= kMiddleBones ? kSideBones : 0;
      geometry_.influences.push_back(influences);
      geometry_.positions.emplace_back(Vec3(geometry_.positions[v].cwiseProduct(mirror)));
      geometry_.normals.emplace_back(Vec3(geometry_.normals[v].cwiseProduct(mirror)));
      geometry_.colors.push_back(TissueColor(geometry_.colors[v]));
    }
    // Backwards, which turns each triangle over.
    for (int i = count(geometry_.indices) - 1; i >= 0; --i) geometry_.indices.push_back(twins[geometry_.indices[i]]);
  }

  BodyShape shape_;
  HumanFrame frame_;
  /// Zero for an adult of middling muscle, and 1 for the strongest man.
  float muscle_;
  Geometry geometry_;
};

}  // namespace

std::shared_ptr<const Model> human_model(const BodyShape& shape) {
  auto model = std::make_shared<Model>();
  model->geometries.push_back(Sculptor(shape).sculpt());
  model->meshes.push_back({.is_skinned = true});
  std::vector<Bone>& skin = model->skins.emplace_back();
  for (const Joint& joint : human_joints(shape)) {
    Mat4 to_joint = joint.parent < 0 ? Mat4::Identity() : skin[joint.parent].to_joint;
    to_joint.col(3).head<3>() -= joint.rest.translation;
    skin.push_back({to_joint, count(skin)});
  }
  return model;
}

}  // namespace limber

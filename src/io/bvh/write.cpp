// BVH joints have neither a rest rotation nor a scale. So each is written by how it has moved in the world: its
// OFFSET is its bone at rest, and its rotation is its turn away from rest.
#include <set>

#include "base/capacity.h"
#include "base/error.h"
#include "io/bvh/bvh.h"
#include "io/bvh/sliders.h"
#include "io/encodings.h"
#include "math/checks.h"
#include "math/rotation.h"
#include "rig/kinematics.h"
#include "scene/scene.h"

namespace limber {
namespace {

/// Exporters leave scales such as 0.99994. A bone whose length is off by less than this share does not slide.
constexpr float kScaleNoise = 1e-3F;

struct BvhJoint {
  /// In the scene; -1 for the root that is added above several.
  int joint = -1;
  /// In the file.
  int parent = -1;
  /// Counts the sliders above it too.
  int depth = 0;
  Vec3 offset = kZeroVector;
  /// The inverse of its world matrix's 3 by 3 part at rest.
  Mat3 from_rest = Mat3::Identity();
  bool has_position = false;
  /// Its position channels are those of a slider above it.
  bool has_slider = false;
  /// The axis of its first rotation channel; the others follow in turn.
  int first_axis = 2;
  /// For each first axis, the sine of the nearest that its middle angle comes to a quarter turn.
  std::array<float, 3> gimbal{};

  /// In the frame at hand.
  Transform local;
  Transform world;
  Vec3 angles = kZeroVector;
};

/// As the rotation looks with the axes renamed, so that `first_axis` is X.
Quat with_first_axis(const Quat& rotation, int first_axis) {
  const float* const xyz = rotation.coeffs().data();
  return {rotation.w(), xyz[first_axis], xyz[(first_axis + 1) % 3], xyz[(first_axis + 2) % 3]};
}

/// Of all the angles that give this rotation, those nearest to the last frame's.
Vec3 continued_angles(const Quat& rotation, const Vec3& last) {
  Vec3 first = to_euler(rotation, last.x());
  Vec3 second = other_euler(first);
  float preference = 0;
  for (int k = 0; k < 3; ++k) {
    first[k] = wrapped_near(first[k], last[k]);
    second[k] = wrapped_near(second[k], last[k]);
    preference += std::abs(second[k] - last[k]) - std::abs(first[k] - last[k]);
  }
  return preference >= 0 ? first : second;
}

class BvhWriter {
 public:
  BvhWriter(Document document, ExportNames spelling)
      : start_(std::move(document)), scene_(start_), skeleton_(*start_.skeleton), spelling_(spelling) {
    forward_kinematics(skeleton_, skeleton_.rest_pose(), rest_world_);
    size_ = joint_bounds(skeleton_, skeleton_.rest_pose()).sizes().maxCoeff();
    for (int scale = 1; static_cast<float>(scale) * size_ < 10 && places_ < 12; scale *= 10) ++places_;
    if (const Clip* clip = scene_.active_clip()) frames_ = std::ceil((clip->duration() * start_.fps) - 0.01) + 1;
    choose_joints();
  }

  Bytes write() {
    if (frames_ * count(joints_) > capacity::kKeys)
      fail(ErrorCode::TooLarge, {frames_, " frames of ", joints_.size(), " joints are too many for one BVH file"});
    choose_channels();
    write_hierarchy();
    add_text({"MOTION\nFrames: ", static_cast<int>(frames_), "\nFrame Time: "});
    append_decimal(out_, 1 / start_.fps, 12);
    for (int frame = 0; frame < frames_; ++frame) {
      show_frame(frame);
      const size_t row = out_.size();
      for (BvhJoint& joint : joints_) {
        if (joint.has_slider) {
          add_numbers(joint.local.translation - joint.offset, places_);
          add_text({" 0 0 0"});
        } else if (joint.has_position) {
          add_numbers(joint.local.translation, places_);
        }
        joint.angles = continued_angles(with_first_axis(joint.local.rotation, joint.first_axis), joint.angles);
        add_numbers(joint.angles * degrees(1), 5);
      }
      out_[row] = '\n';
    }
    add_text({"\n"});
    return std::move(out_);
  }

 private:
  /// The posable ones, depth first.
  void choose_joints() {
    std::vector<int> waiting;  // pairs: a joint, and its parent in the file
    int roots = 0;
    for (int j = 0; j < skeleton_.size(); ++j) roots += int{skeleton_[j].posable && skeleton_.posable_parent(j) < 0};
    if (roots != 1) joints_.emplace_back();
    const auto wait = [&](int joint, int parent) {
      for (const int index : {joint, parent}) waiting.push_back(index);
    };
    for (int j = skeleton_.size() - 1; j >= 0; --j) {
      if (skeleton_.parent(j) < 0) wait(j, count(joints_) - 1);
    }
    while (!waiting.empty()) {
      int parent = waiting.back();
      const int j = waiting[waiting.size() - 2];
      waiting.resize(waiting.size() - 2);
      if (skeleton_[j].posable) {
        BvhJoint& joint = joints_.emplace_back();
        joint.joint = j;
        joint.parent = parent;
        joint.offset = origin_of(rest_world_[j]);
        joint.from_rest = inverse_or_zero(linear_of(rest_world_[j]));
        if (parent >= 0 && joints_[parent].joint >= 0) joint.offset -= origin_of(rest_world_[joints_[parent].joint]);
        parent = count(joints_) - 1;
      }
      const std::span<const int> children = skeleton_.children(j);
      for (int k = count(children) - 1; k >= 0; --k) wait(children[k], parent);
    }
  }

  void show_frame(int frame) {
    if (frame == 0) scene_.restore(start_);
    if (scene_.active_clip() != nullptr) scene_.set_frame(frame);
    const std::vector<Mat4>& world = scene_.world_matrices();
    for (BvhJoint& joint : joints_) {
      if (joint.joint < 0) continue;
      const Mat4& now = world[joint.joint];
      joint.world.rotation = orientation_of(linear_of(now).lazyProduct(joint.from_rest));
      joint.world.translation = origin_of(now);
      const Transform above = joint.parent < 0 ? Transform() : joints_[joint.parent].world;
      const Transform undo{.rotation = above.rotation.conjugate()};
      joint.local.rotation = undo.rotation * joint.world.rotation;
      joint.local.translation = undo.apply(joint.world.translation - above.translation);
    }
  }

  void choose_channels() {
    joints_[0].has_position = true;
    for (int frame = 0; frame < frames_; ++frame) {
      show_frame(frame);
      for (BvhJoint& joint : joints_) {
        const float rounding = (1e-5F * size_) + (1e-6F * joint.world.translation.norm());
        const float noise = rounding + (kScaleNoise * joint.offset.norm());
        joint.has_position |= (joint.local.translation - joint.offset).norm() > noise;
        for (int axis = 0; axis < 3; ++axis) {
          const Quat q = with_first_axis(joint.local.rotation, axis);
          joint.gimbal[axis] = std::max(joint.gimbal[axis], std::abs(2 * ((q.x() * q.z()) + (q.y() * q.w()))));
        }
      }
    }
    for (BvhJoint& joint : joints_) {
      if (joint.parent >= 0) {
        // A slider's track would bind to no node of the model.
        joint.has_slider = joint.has_position && joint.offset != kZeroVector && spelling_ != ExportNames::Three;
        joint.depth = joints_[joint.parent].depth + 1 + int{joint.has_slider};
      }
      // ZXY is what readers see most. Near its gimbal lock, though, two curves would swing wildly.
      if (joint.gimbal[2] > 0.95F)
        joint.first_axis = static_cast<int>(std::ranges::min_element(joint.gimbal) - joint.gimbal.begin());
    }
  }

  /// Readers split at spaces and find joints by name, so each gets one word of its own.
  std::string name_for(int joint) {
    std::string word = joint < 0 ? "Root" : skeleton_[joint].name;
    if (spelling_ == ExportNames::Three)
      std::erase_if(word, [](char letter) { return std::string_view("[].:/").find(letter) != std::string::npos; });
    if (word.empty()) word = skeleton_[joint].humanoid;
    if (word.empty()) word = text({"joint_", joint});
    for (char& letter : word) {
      if (static_cast<unsigned char>(letter) <= ' ' || letter == '{' || letter == '}') letter = '_';
    }
    return unused_name(std::move(word), joint);
  }

  std::string unused_name(std::string word, int joint) {
    while (!names_.insert(word).second) word += text({"_", joint});
    return word;
  }

  void begin_line(int depth, const char* words) { add_text({"\n", std::string(std::min(depth, 40), '\t'), words}); }

  void open_block(int depth, const Vec3& offset) {
    begin_line(depth, "{");
    begin_line(depth + 1, "OFFSET");
    add_numbers(offset, places_);
  }

  void open_joint(int depth, const std::string& name, const BvhJoint& joint, bool has_position) {
    begin_line(depth, depth == 0 ? "ROOT " : "JOINT ");
    add_text({name});
    // Some readers add positions to the OFFSET and some replace it. With none, they agree.
    open_block(depth, has_position ? kZeroVector : joint.offset);
    begin_line(depth + 1, has_position ? "CHANNELS 6 Xposition Yposition Zposition" : "CHANNELS 3");
    for (int k = 0; k < 3; ++k) add_text({" ", std::string_view("XYZXY").substr(joint.first_axis + k, 1), "rotation"});
  }

  void write_hierarchy() {
    add_text({"HIERARCHY"});
    for (int b = 0; b < count(joints_); ++b) {
      const BvhJoint& joint = joints_[b];
      const std::string name = name_for(joint.joint);
      if (joint.has_slider) open_joint(joint.depth - 1, unused_name(name + kSliderEnding, joint.joint), joint, true);
      open_joint(joint.depth, name, joint, joint.has_position && !joint.has_slider);

      const int next_depth = b + 1 < count(joints_) ? joints_[joints_[b + 1].parent].depth + 1 : 0;
      if (next_depth > joint.depth) continue;
      Vec3 tip = kZeroVector;
      if (joint.joint >= 0) {
        const Mat4& rest = rest_world_[joint.joint];
        tip = transform_point(rest, tail_local(skeleton_, skeleton_.rest_pose(), joint.joint)) - origin_of(rest);
      }
      begin_line(joint.depth + 1, "End Site");
      open_block(joint.depth + 1, tip);
      for (int depth = joint.depth + 1; depth >= next_depth; --depth) begin_line(depth, "}");
    }
    add_text({"\n"});
  }

  void add_text(std::initializer_list<TextPart> parts) { append_bytes(out_, bytes_of(text(parts))); }

  void add_numbers(const Vec3& numbers, int places) {
    for (int k = 0; k < 3; ++k) {
      out_.push_back(' ');
      append_decimal(out_, numbers.data()[k], places);
    }
  }

  Document start_;
  Scene scene_;
  const Skeleton& skeleton_;
  ExportNames spelling_;
  std::vector<Mat4> rest_world_;
  std::vector<BvhJoint> joints_;
  std::set<std::string> names_;
  float size_ = 0;
  /// Decimal places for lengths.
  int places_ = 4;
  double frames_ = 1;
  Bytes out_;
};

}  // namespace

int clip_for_bvh(const Document& document, const ExportOptions& options) {
  if (options.motion == ExportMotion::Pose) return -1;
  if (options.motion == ExportMotion::Auto)
    return document.active_clip < 0 && !document.clips.empty() && is_unposed(document) ? 0 : document.active_clip;
  if (document.clips.empty()) refuse({"the scene has no clip to export"});
  check_between(options.clip, -1, count(document.clips) - 1, "the clip to export");
  return options.clip >= 0 ? options.clip : std::max(document.active_clip, 0);
}

Bytes write_bvh(Document document, const ExportOptions& options) {
  const int clip = clip_for_bvh(document, options);
  if (clip >= 0 && document.active_clip >= 0 && clip != document.active_clip)
    document.clips[document.active_clip]->release(*document.skeleton, document.fk_pose);
  document.active_clip = clip;
  return BvhWriter(std::move(document), options.names).write();
}

}  // namespace limber

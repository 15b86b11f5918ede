#include "retargeting/retarget.h"

#include "base/error.h"
#include "math/checks.h"
#include "retargeting/key_times.h"
#include "scene/clips.h"
#include "scene/keys.h"
#include "scene/mirror.h"

namespace limber::retargeting {
namespace {

int chosen_clip(const Document& source, std::optional<int> clip) {
  if (source.clips.empty()) refuse({"the source has no clip, so there is no motion to retarget"});
  const int chosen = clip.value_or(std::max(source.active_clip, 0));
  if (chosen < 0 || chosen >= count(source.clips))
    refuse({"there is no clip ", chosen, ", as the source has ", count(source.clips)});
  return chosen;
}

Options checked(Options options, const Document& document) {
  check_between(options.figure, 0, count(document.figures) - 1, "figure");
  if (options.name) check_clip_name(document, *options.name);
  return options;
}

std::string free_name(const Document& document, const std::string& wanted) {
  const std::string stem = wanted.find_first_not_of(" \t\r\n") == std::string::npos ? "Motion" : wanted;
  std::string name = stem;
  for (int number = 2; has_clip_named(document, name); ++number) name = text({stem, " ", number});
  return name;
}

void set_curve(Clip& clip, TrackId id, const Shared<std::vector<double>>& seconds, std::vector<float> values) {
  Curve& curve = clip.edit(id);
  curve.times = seconds;
  curve.values = std::move(values);
  curve.modes.assign(seconds->size(), Interpolation::Linear);
}

bool is_constant(std::span<const float> rotations) {
  for (size_t i = 4; i < rotations.size(); ++i) {
    if (std::abs(rotations[i] - rotations[i % 4]) > 2e-6F) return false;
  }
  return true;
}

}  // namespace

Job::Job(const Scene& scene, const Scene& source, Options options)
    : options_(checked(std::move(options), scene.document())),
      document_(scene.document()),
      source_(source.document(), chosen_clip(source.document(), options_.clip)),
      target_(scene, options_.figure, source_.rig()),
      scale_(target_.rig().leg_length / source_.rig().leg_length),
      seconds_(key_times(source_.clip(), source_.rig())) {
  const size_t frames = seconds_->size();
  for (const Target::Bone& bone : target_.bones()) {
    if (bone.joint < 0) continue;
    keys_.push_back({&bone, std::vector<float>(4 * frames), std::vector<float>(bone.is_translated() ? 3 * frames : 0)});
  }
  crotches_.reserve(frames);
  for (std::vector<FootFrame>& foot : feet_) foot.reserve(frames);
}

void Job::advance() {
  constexpr int kFramesASlice = 64;
  const int frames = count(*seconds_);
  if (followed_ == frames) return settle_frames(std::min(settled_ + kFramesASlice, frames));
  follow_frames(std::min(followed_ + (source_.is_simulated() ? 1 : kFramesASlice), frames));
  if (followed_ == frames) plan_steps();
}

void Job::plan_steps() {
  const Rig& rig = target_.rig();
  for (std::vector<FootFrame>& foot : feet_) find_stillness(*seconds_, rig.leg_length, foot);
  std::optional<float> standing_level = source_.standing_level;
  if (standing_level) *standing_level *= scale_;
  const float ground = ground_level(feet_, rig.leg_length, standing_level, source_.is_capture);
  grounding_ = Grounding(ground, options_.locks_feet);
  for (int side = 0; side < 2 && options_.locks_feet; ++side)
    plant_foot(*seconds_, rig.leg_length, ground, rig.balls[side], feet_[side]);

  // Motion is measured from where the source stands. A capture that starts far from there starts where the figure is.
  Vec3 origin = source_.rig().crotch() * scale_;
  if (across(crotches_[0] - origin, kUnitY).norm() > rig.leg_length) origin = crotches_[0];
  crotch_shift_ = across(rig.crotch() - origin, kUnitY) + Vec3(0, target_.standing_level() - ground, 0);
  const Vec3& normal = target_.plane_normal();
  crotch_shift_ = across(crotch_shift_, normal) + normal * normal.dot(rig.crotch());
}

Clip Job::take_clip() {
  Clip clip;
  const Shared<std::vector<double>> start = std::vector<double>{0};
  const Skeleton& skeleton = *document_.skeleton;
  std::vector<bool> bears_on_body(skeleton.size());
  for (Keys& keys : keys_) {
    const int joint = keys.bone->joint;
    const bool is_still = joint != target_.rig().joint(0) && is_constant(keys.rotations);
    if (is_still) keys.rotations.resize(4);
    set_curve(clip, {joint, Channel::Rotation}, is_still ? start : seconds_, std::move(keys.rotations));
    if (!keys.translations.empty())
      set_curve(clip, {joint, Channel::Translation}, seconds_, std::move(keys.translations));
    for (int j = joint; j >= 0; j = skeleton.parent(j)) bears_on_body[j] = true;
  }
  // Whatever else the bones hang from is held as it stands, so that no pose or other clip can put them out.
  const JointRange range = joints_of(target_.rig().figure);
  for (int j = range.first; j < range.end; ++j) {
    const Transform standing = skeleton[j].standing();
    for (const Channel channel : {Channel::Rotation, Channel::Translation, Channel::Scale}) {
      const std::span<const float> value = values_of(standing, channel);
      const bool is_posed = !std::ranges::equal(value, values_of(document_.fk_pose[j], channel));
      const bool may_be_posed = skeleton[j].posable && channel == Channel::Rotation;
      const bool is_needed = bears_on_body[j] ? is_posed || may_be_posed : may_be_posed && skeleton[j].stance;
      if (is_needed && clip.find({j, channel}) == nullptr)
        set_curve(clip, {j, channel}, start, {value.begin(), value.end()});
    }
  }
  return clip;
}

void Job::check_fits(const Scene& scene) const {
  if (scene.document().skeleton != document_.skeleton)
    refuse({"the scene's skeleton changed while the motion was being retargeted, so no clip was added"});
}

int Job::commit(Scene& scene) {
  check_fits(scene);
  Clip clip = take_clip();
  clip.name = options_.name.value_or(free_name(scene.document(), source_.clip().name));
  return append_clip(scene, std::move(clip));
}

int retarget(Scene& scene, const Scene& source, const Options& options) {
  Job job(scene, source, options);
  while (!job.is_done()) job.advance();
  return job.commit(scene);
}

}  // namespace limber::retargeting

#include "io/link/link.h"
#include "io/link/omissions.h"
#include "scene/morphs.h"

namespace limber {
namespace {

/// Whether the file has a joint at this place, at rest or in a clip, from which a new rest pose may have been taken.
bool is_place_of(const Document& file, int joint, const Vec3& translation) {
  const Vec3& rest = (*file.skeleton)[joint].rest.translation;
  const float tolerance = (2e-3F * rest.norm()) + 1e-12F;
  if ((translation - rest).norm() <= tolerance) return true;
  return std::ranges::any_of(file.clips, [&](const Shared<Clip>& clip) {
    const Curve* const curve = clip->find({joint, Channel::Translation});
    Box3 places;
    for (int key = 0; curve != nullptr && key < curve->size(); ++key) places.extend(Vec3(curve->value(key).data()));
    return !places.isEmpty() && places.exteriorDistance(translation) <= tolerance;
  });
}

/// By shape, not by name: all of Mixamo's characters share their names, and the user may have changed some.
bool has_skeleton_of(const Document& document, const Figure& figure, const Document& file) {
  const Skeleton& theirs = *file.skeleton;
  // A link of release 0.1 lacks the plain nodes that only constraints need, which come last.
  const bool may_lack_nodes = !file.figures[0].model->constraints.empty();
  if (figure.joint_count > theirs.size() || (figure.joint_count < theirs.size() && !may_lack_nodes)) return false;
  int moved = 0;
  for (int j = 0; j < theirs.size(); ++j) {
    if (j >= figure.joint_count) {
      if (theirs[j].posable) return false;
      continue;
    }
    const Joint& ours = (*document.skeleton)[figure.first_joint + j];
    if (std::max(ours.parent - figure.first_joint, -1) != theirs.parent(j)) return false;
    if (!link::is_omitted(ours) && !is_place_of(file, j, ours.rest.translation)) ++moved;
  }
  return moved <= 1 + (figure.joint_count / 5);  // a new rest pose moves the hips, and a few others at most
}

/// Adds the file's last joints, which the figure lacks, after the figure's own.
void add_missing_joints(Document& document, int figure, const Skeleton& file) {
  const int first = document.figures[figure].first_joint;
  const int end = first + document.figures[figure].joint_count;
  const int added = first + file.size() - end;
  if (added == 0) return;
  std::vector<Joint> joints = document.skeleton->joints();
  std::vector<int> places(joints.size());
  for (int j = 0; j < count(joints); ++j) {
    places[j] = j < end ? j : j + added;
    if (joints[j].parent >= 0) joints[j].parent = places[joints[j].parent];
  }
  for (int j = end; j < end + added; ++j) {
    Joint joint = file[j - first];
    if (joint.parent >= 0) joint.parent += first;
    for (Pose* pose : {&document.fk_pose, &document.shown_pose}) pose->insert(pose->begin() + j, joint.rest);
    joints.insert(joints.begin() + j, std::move(joint));
  }
  document.skeleton = document.skeleton->with_joints(std::move(joints));
  renumber_joints(document, places);
  document.figures[figure].joint_count += added;
  for (int f = figure + 1; f < count(document.figures); ++f) document.figures[f].first_joint += added;
}

/// Release 0.1 did not play morphs, so its links hold only the length of a clip's keys for them.
void restore_morph_tracks(Shared<Clip>& carried, const Clip& original) {
  const auto is_of_morph = [](const Track& track) { return track.id.is_of_morph(); };
  if (carried->least_duration == 0 || std::ranges::any_of(carried->tracks, is_of_morph)) return;
  for (const Track& track : original.tracks) {
    if (is_of_morph(track)) carried.edit().tracks.push_back(track);
  }
  carried.edit().sort_tracks();
}

void add_clips(Document& document, int figure, const Document& file) {
  const int carried = count(document.clips);
  for (Shared<Clip> shared : file.clips) {
    Clip& clip = shared.edit();
    if (clip.source_figure >= 0) clip.source_figure = figure;
    shift_owners(clip, document.figures[figure].first_joint, morphs_of(document, figure).first);
    int namesake = 0;
    while (namesake < carried && document.clips[namesake]->name != clip.name) ++namesake;
    if (namesake < carried) {
      restore_morph_tracks(document.clips[namesake], clip);
    } else {
      document.clips.push_back(std::move(shared));
    }
  }
}

}  // namespace

bool dress(Document& document, const Document& file) {
  const Figure& worn = file.figures[0];
  // A saved scene is more than a model: it is opened, not worn.
  if (file.figures.size() > 1 || !file.handles.empty() || !file.props->empty() || !worn.built_in.empty() || !worn.model)
    return false;
  bool has_dressed = false;
  for (int f = 0; f < count(document.figures); ++f) {
    Figure& figure = document.figures[f];
    if (figure.model || !has_skeleton_of(document, figure, file)) continue;
    figure.model = worn.model;
    // An address that others can fetch is worth more than a file's name.
    const bool has_address = !worn.model_url.empty() && !worn.model_url.starts_with(kLocalFilePrefix);
    if (has_address || figure.model_url.empty()) figure.model_url = worn.model_url;
    add_missing_joints(document, f, *file.skeleton);
    std::vector<Joint> joints = document.skeleton->joints();
    for (int j = 0; j < figure.joint_count; ++j) {
      const int at = figure.first_joint + j;
      Joint& ours = joints[at];
      const Joint& theirs = (*file.skeleton)[j];
      if (link::is_omitted(ours)) {
        ours.rest = theirs.rest;
        if (document.fk_pose[at] == Transform()) document.fk_pose[at] = document.shown_pose[at] = theirs.rest;
      }
      if (ours.name.empty()) ours.name = theirs.name;
      ours.node = theirs.node;
    }
    std::erase(document.warnings, link::kOmissionWarning);
    document.skeleton = document.skeleton->with_joints(std::move(joints));
    match_morphs_to_models(document);
    add_clips(document, f, file);
    has_dressed = true;
  }
  return has_dressed;
}

}  // namespace limber

#include "io/link/link.h"

#include "base/error.h"
#include "io/link/omissions.h"
#include "io/link/parts.h"
#include "io/link/sections.h"
#include "math/checks.h"
#include "scene/morphs.h"
#include "scene/pins.h"
#include "scene/stored.h"

namespace limber {
namespace link {
namespace {

/// A link that stays this short with nothing rounded is left so.
constexpr size_t kLongestExact = 400;

void code_poses(Coder& coder, Document& document) {
  const Skeleton& skeleton = *document.skeleton;
  const bool is_solved = coder.flag(document.shown_pose != document.fk_pose);
  for (int j = 0; j < skeleton.size(); ++j) {
    const auto code = [&](Transform& local) {
      code_transform(coder, local, skeleton[j].rest, skeleton.parent(j) < 0, kPoseWidth);
      local = checked_transform(local);
    };
    code(document.fk_pose[j]);
    if (is_solved && coder.flag(document.shown_pose[j] != document.fk_pose[j])) {
      code(document.shown_pose[j]);
    } else {
      document.shown_pose[j] = document.fk_pose[j];
    }
  }
}

void code_handle(Coder& coder, Handle& handle, int last_id) {
  std::string solver = coder.is_reading() ? "" : handle.solver->name;
  coder.words(solver, "multiChain");
  if (std::ranges::find(solvers(), solver, &Solver::name) == solvers().end())
    fail(ErrorCode::NewerVersion, {"the solver ", in_quotes(solver), " in this link needs a newer version of Limber"});
  handle.solver = &find_solver(solver);
  handle.id = coder.integer(handle.id, last_id + 1);
  handle.root = coder.natural(handle.root);
  handle.end = coder.integer(handle.end, handle.root);
  handle.goal = static_cast<GoalKind>(coder.fixed(static_cast<unsigned>(handle.goal), 2));
  if (handle.goal > GoalKind::Both) reject("it has an unknown kind of goal");
  handle.enabled = coder.flag(handle.enabled);
  coder.vector(handle.target);
  coder.rotation(handle.orientation, Quat::Identity(), 22);
  if (coder.has(handle.pole, Vec3(kZeroVector))) coder.vector(*handle.pole);
  handle.curve.resize(coder.size(count(handle.curve)), kZeroVector);
  for (Vec3& point : handle.curve) coder.vector(point, handle.target);
  if (coder.has(handle.iterations, 0)) handle.iterations = coder.natural(*handle.iterations);
  if (coder.has(handle.tolerance, 0.0F)) coder.real(*handle.tolerance);
  coder.real(handle.softness);
  coder.real(handle.twist_degrees);
  coder.real(handle.weight, 1);
  coder.real(handle.ik_weight, 1);
  // A version that lacks this solver has stopped at its name.
  if (handle.solver->aims && coder.has(handle.aim_axis_local, Vec3(kZeroVector))) coder.vector(*handle.aim_axis_local);
}

void code_view(Coder& coder, Document& document) {
  document.dimensions = coder.flag(document.dimensions == Dimensions::Two) ? Dimensions::Two : Dimensions::Three;
  for (int k = 0; k < 4; ++k) coder.real(document.upright.coeffs()[k], k == 3 ? 1 : 0);
  if (coder.has(document.camera, Camera())) {
    coder.vector(document.camera->position);
    coder.vector(document.camera->target);
    coder.real(document.camera->focal_length, 50);
  }
  if (coder.has(document.floor_height, 0.0F)) coder.real(*document.floor_height);
  coder.real(document.light.azimuth_degrees, -35);
  coder.real(document.light.elevation_degrees, 55);
}

/// All that comes after the figures.
void code_scene(Coder& coder, Document& document, bool lacks_keys) {
  code_poses(coder, document);
  code_view(coder, document);
  document.pins.resize(coder.size(count(document.pins)));
  for (int& pin : document.pins) pin = coder.natural(pin);
  document.handles.resize(coder.size(count(document.handles), 16));
  int last_id = -1;
  for (Handle& handle : document.handles) {
    code_handle(coder, handle, last_id);
    last_id = handle.id;
  }
  document.next_handle_id = coder.integer(document.next_handle_id, last_id + 1);
  coder.real(document.fps, 30);
  coder.real(document.frame);
  check_references(document);
  code_clips(coder, document);
  if (coder.flag(lacks_keys))
    document.warnings.emplace_back("The keys did not fit in this link, which has the pose without them.");
}

/// Longest first. A link takes the first that fits.
enum class Form : std::uint8_t { Exact, Rounded, Compact, WithoutExtraNames, WithoutNames, WithoutExtraBones, Least };

std::string written(Document document, Form form, bool lacks_keys) {
  const bool is_exact = form == Form::Exact;
  const bool is_compact = form >= Form::Compact;
  if (form > Form::Compact)
    omit_details(document, form >= Form::WithoutExtraBones, form == Form::WithoutNames || form == Form::Least);
  omit_unused_morphs(document, is_compact);
  Coder coder = Coder::writing(is_exact);
  std::vector<Section> sections = write_sections(document, is_exact);
  // A link with no sections is of version 1, which every release opens.
  int version = sections.empty() ? 1 : 2;
  if (is_compact) version = 3;
  if (version >= 2) code_section_list(coder, sections);
  if (is_compact) coder.make_compact();
  std::vector<Joint> joints = (is_compact ? without_own_limits(document) : document).skeleton->joints();
  code_figures(coder, document.figures, joints, shapes_of(document.figures));
  coder.flag(document.skeleton->obeys_limits());
  if (is_compact) {
    code_limit_changes(coder, document);
    coder.flag(form > Form::Compact);
  }
  code_scene(coder, document, lacks_keys);
  return seal({version, coder.bits()});
}

/// Spares coding a motion capture only to find it too long: every number of a key takes a bit or so.
bool may_fit(Document document, size_t room) {
  omit_unused_morphs(document, true);
  size_t numbers = 0;
  for (const Shared<Clip>& clip : document.clips) {
    for (const Track& track : clip->tracks) numbers += track.curve->values.size();
  }
  return numbers < 12 * room;
}

}  // namespace
}  // namespace link

std::string write_link(const Document& document, int room) {
  room = std::clamp(room, 0, 2000);
  Document sent = document;
  place_new_pins(sent);
  const int active = document.active_clip;
  bool lacks_keys = false;
  for (bool keeps_active = active >= 0 && sent.clips.size() > 1;; keeps_active = false) {
    if (link::may_fit(sent, room + 1)) {
      std::string fragment = link::written(sent, link::Form::Rounded, lacks_keys);
      if (fragment.size() <= link::kLongestExact) {
        std::string exact = link::written(sent, link::Form::Exact, lacks_keys);
        if (exact.size() <= std::min<size_t>(link::kLongestExact, room)) return exact;
      }
      if (count(fragment) <= room) return fragment;
      const link::Form last = sent.clips.empty() ? link::Form::Least : link::Form::Compact;
      for (auto form = static_cast<int>(link::Form::Compact); form <= static_cast<int>(last); ++form) {
        std::string shorter = link::written(sent, static_cast<link::Form>(form), lacks_keys);
        if (count(shorter) <= room) return shorter;
      }
      if (sent.clips.empty()) return fragment;  // too long in any form, so nothing is given up
    }
    sent.clips.clear();
    if (keeps_active) sent.clips.push_back(document.clips[active]);
    sent.active_clip = count(sent.clips) - 1;
    // Nobody misses a model's own clips that were neither shown nor edited.
    for (int c = 0; c < count(document.clips); ++c) {
      const Clip& clip = *document.clips[c];
      lacks_keys |= c == active ? !keeps_active : clip.is_edited || clip.source_figure < 0;
    }
  }
}

Document read_link(std::string_view link) {
  link::Contents contents = link::unseal(link);
  try {
    link::Coder coder = link::Coder::reading(std::move(contents.bits));
    std::vector<link::Section> sections;
    if (contents.version >= 2) link::code_section_list(coder, sections);
    if (contents.version >= 3) coder.make_compact();
    std::vector<Figure> figures;
    std::vector<Joint> joints;
    link::code_figures(coder, figures, joints, link::read_shapes(sections));
    Document document{Skeleton(std::move(joints), coder.flag(true))};
    document.figures = std::move(figures);
    if (coder.is_compact()) {
      link::code_limit_changes(coder, document);
      if (coder.flag(false)) document.warnings.emplace_back(link::kOmissionWarning);
    }
    link::code_scene(coder, document, false);
    link::read_sections(sections, document);
    match_morphs_to_models(document);
    accept_stored(document);
    return document;
  } catch (const Error& error) {
    if (error.code() == ErrorCode::NewerVersion || error.code() == ErrorCode::TooLarge) throw;
    fail(ErrorCode::InvalidLink, {"this link is damaged: ", error.what()});
  }
}

}  // namespace limber

#include "base/error.h"
#include "figures/built_in_props.h"
#include "io/link/parts.h"
#include "scene/props.h"

namespace limber::link {
namespace {

/// Finer than a pose's, as a staff's far end is a long way from its grip.
constexpr int kPropWidth = 16;

void code_frame(Coder& coder, Transform& frame) {
  coder.rotation(frame.rotation, Quat::Identity(), kPropWidth);
  coder.offset(frame.translation, kZeroVector);
}

void code_prop(Coder& coder, Prop& prop, int least_id) {
  const std::span<const char* const> names = built_in_props();
  const int kind = coder.natural(static_cast<int>(std::ranges::find(names, prop.name) - names.begin()));
  if (kind >= count(names)) fail(ErrorCode::NewerVersion, {"a prop in this link needs a newer version of Limber"});
  if (coder.is_reading()) prop = make_prop(names[kind]);
  prop.id = coder.integer(prop.id, least_id);
  prop.grips.resize(coder.size(count(prop.grips), 3));
  for (Grip& grip : prop.grips) {
    grip.joint = coder.natural(grip.joint);
    code_frame(coder, grip.prop_local);
  }
  coder.vector(prop.placed_world.scale, Vec3::Ones());
  if (!prop.grips.empty()) return;
  coder.rotation(prop.placed_world.rotation, Quat::Identity(), kPropWidth);
  coder.vector(prop.placed_world.translation);
}

void code_prop_tracks(Coder& coder, Clip& clip, const Document& document) {
  if (!coder.flag(std::ranges::any_of(clip.tracks, [](const Track& track) { return track.id.is_of_prop(); }))) return;
  std::optional<Track> before;
  for (const Prop& prop : *document.props) {
    for (const Channel channel : kPropChannels) {
      Track track{prop_track(prop.id, channel)};
      const Curve* const curve = clip.find(track.id);
      if (!coder.flag(curve != nullptr)) continue;
      if (curve != nullptr) track.curve = *curve;
      code_curve(coder, track, before ? &*before : nullptr, document);
      if (coder.is_reading()) clip.tracks.push_back(track);
      before = std::move(track);
    }
  }
}

}  // namespace

void code_props(Coder& coder, Document& document) {
  const auto is_from_file = [](const Prop& prop) { return !prop.is_built_in; };
  if (coder.flag(std::ranges::any_of(*document.props, is_from_file))) {
    remove_props(document, is_from_file);
    document.warnings.emplace_back("This link lacks the props that came from files, as it holds only built-in ones.");
  }
  std::vector<Prop>& props = document.props.edit();
  const int size = coder.size(count(props), 5);
  check_prop_count(size);
  props.resize(size);
  int next_id = 0;
  for (Prop& prop : props) {
    code_prop(coder, prop, next_id);
    next_id = prop.id + 1;
  }
  document.next_prop_id = coder.integer(document.next_prop_id, next_id);
  std::vector<Clasp>& clasps = document.clasps.edit();
  clasps.resize(coder.size(count(clasps), 4));
  for (Clasp& clasp : clasps) {
    for (int& joint : clasp.joints) joint = coder.natural(joint);
    code_frame(coder, clasp.second_local);
  }
  if (coder.is_reading()) check_props(document);
  for (Shared<Clip>& clip : document.clips) code_prop_tracks(coder, clip.edit(), document);
}

}  // namespace limber::link

#include "io/saved/sections.h"

#include <set>

#include "base/error.h"
#include "figures/human.h"
#include "io/saved/props.h"
#include "math/checks.h"

namespace limber {
namespace {

/// One place for each pin, in the pins' order.
void describe_pin_places(const Archive& section, Document& document) {
  const int pins = count(document.pins);
  if (const int places = section.size_of_list("places", pins); places != pins)
    section.field().reject({"has ", places, " places, but the scene has ", pins, " pins"});
  document.pin_places.resize(pins);
  for (int p = 0; p < pins; ++p) {
    const Archive entry = section.item("places", p);
    PinPlace& place = document.pin_places[p];
    place.joint = document.pins[p];
    entry.require("position");
    entry.require("orientation");
    entry.world_point("position", place.position_world);
    entry.value("orientation", place.orientation_world);
  }
}

void describe_body_switches(const Archive& section, Document& document) {
  section.require("solid");
  section.require("balance");
  section.value("solid", document.is_solid);
  section.value("balance", document.keeps_balance);
}

/// One flag for each handle, in the handles' order.
void describe_handle_flags(const Archive& section, Document& document, const char* key, bool Handle::* flag) {
  const int handles = count(document.handles);
  if (const int listed = section.size_of_list("handles", handles); listed != handles)
    section.field().reject({"lists ", listed, " handles, but the scene has ", handles});
  for (int h = 0; h < handles; ++h) section.item("handles", h).value(key, document.handles[h].*flag);
}

void describe_fitted_curves(const Archive& section, Document& document) {
  describe_handle_flags(section, document, "fitCurve", &Handle::fits_curve);
}

void describe_pose_starts(const Archive& section, Document& document) {
  describe_handle_flags(section, document, "fromPose", &Handle::starts_from_pose);
}

bool has_tracing_aids(const Document& document) {
  return document.reference != Reference{document.reference.image, document.reference.opacity};
}

void describe_tracing(const Archive& section, Document& document) {
  Reference& reference = document.reference;
  section.value("offset", std::span(reference.offset.data(), 2));
  section.value("scale", reference.scale);
  section.value("viewAspect", reference.view_aspect);
  section.value("figureOpacity", reference.figure_opacity);
  section.value("cameraLocked", reference.locks_camera);
  check_reference(reference);
}

/// All of them, as clips' `morphTracks` go by their indices.
void describe_morphs(const Archive& section, Document& document) {
  std::vector<Morph>& morphs = document.morphs.edit();
  morphs.resize(section.size_of_list("morphs", count(morphs)));
  document.morph_weights.resize(morphs.size());
  for (int m = 0; m < count(morphs); ++m) {
    const Archive entry = section.item("morphs", m);
    Morph& morph = morphs[m];
    entry.value("name", morph.name);
    if (entry.has("figure", morph.figure != 0)) entry.value("figure", morph.figure);
    if (entry.has("ordinal", morph.ordinal != 0)) entry.value("ordinal", morph.ordinal);
    entry.value("weight", document.morph_weights[m]);
    check_between(morph.figure, m == 0 ? 0 : morphs[m - 1].figure, count(document.figures) - 1, "a morph's figure");
    check_between(morph.ordinal, 0, capacity::kMorphs, "a morph's ordinal");
  }
}

bool has_shapes(const Document& document) {
  return std::ranges::any_of(document.figures, [](const Figure& figure) { return figure.shape.has_value(); });
}

/// One entry for each figure, in the figures' order.
void describe_shapes(const Archive& section, Document& document) {
  const int figures = count(document.figures);
  if (const int listed = section.size_of_list("figures", figures); listed != figures)
    section.field().reject({"lists ", listed, " figures, but the scene has ", figures});
  for (int f = 0; f < figures; ++f) {
    const Archive entry = section.item("figures", f);
    std::optional<BodyShape>& shape = document.figures[f].shape;
    if (!entry.has("shape", shape)) continue;
    const Archive numbers = entry.object("shape");
    for (const ShapeField& field : kShapeFields) {
      numbers.require(field.name);
      numbers.value(field.name, *shape.*field.value);
    }
  }
}

struct SavedSection {
  std::string_view tag;
  /// Without it, the scene would show something other than what was saved.
  bool is_required;
  bool (*is_needed)(const Document& document);
  void (*describe)(const Archive& section, Document& document);
};

/// They are read in this order, whatever the file's, so one may rely on those before it.
constexpr std::array kSavedSections = {
    SavedSection{"pinPlaces", false, [](const Document& document) { return !document.pins.empty(); },
                 describe_pin_places},
    SavedSection{"body", false, [](const Document& document) { return !document.is_solid || !document.keeps_balance; },
                 describe_body_switches},
    SavedSection{"tracing", false, has_tracing_aids, describe_tracing},
    SavedSection{"fittedCurves", false, has_fitted_curve, describe_fitted_curves},
    SavedSection{
        "poseStarts", false,
        [](const Document& document) { return std::ranges::any_of(document.handles, &Handle::starts_from_pose); },
        describe_pose_starts},
    SavedSection{"bodyPlayback", false, [](const Document& document) { return document.plays_through_body; },
                 [](const Archive& /*section*/, Document& document) { document.plays_through_body = true; }},
    SavedSection{"morphs", false, [](const Document& document) { return !document.morphs->empty(); }, describe_morphs},
    SavedSection{"shapes", true, has_shapes, describe_shapes},
    SavedSection{"props", false,
                 [](const Document& document) { return !document.props->empty() || !document.clasps->empty(); },
                 describe_props},
};

bool has_known_tag(const Field& section) {
  return std::ranges::find(kSavedSections, section["tag"].string(), &SavedSection::tag) != kSavedSections.end();
}

}  // namespace

void write_saved_sections(const Archive& scene, Document& document) {
  int written = 0;
  for (const SavedSection& kind : kSavedSections) {
    if (!kind.is_needed(document)) continue;
    const Archive section = scene.item("sections", written++);
    std::string tag(kind.tag);
    bool is_required = kind.is_required;
    section.value("tag", tag);
    section.value("required", is_required);
    kind.describe(section, document);
  }
}

void check_saved_sections(const Field& sections) {
  std::set<std::string_view> tags;
  for (const Field& section : sections.items()) {
    const std::string_view tag = section["tag"].string();
    if (tag.empty()) section["tag"].reject({"must not be empty"});
    if (!tags.insert(tag).second) section.reject({"repeats the section ", in_quotes(tag)});
    if (section["required"].flag_or(false) && !has_known_tag(section)) {
      fail(ErrorCode::NewerVersion, {"the section ", in_quotes(tag),
                                     " of this scene needs a newer version of Limber. Update Limber to open it"});
    }
  }
}

void read_saved_sections(const Field& sections, Document& document) {
  std::vector<Field> listed = sections.items();
  for (const SavedSection& kind : kSavedSections) {
    for (const Field& section : listed) {
      if (section["tag"].string() == kind.tag) kind.describe(Archive::reading(section), document);
    }
  }
  std::erase_if(listed, has_known_tag);
  if (listed.empty()) return;
  const std::string first = in_quotes(listed[0]["tag"].string());
  document.warnings.push_back(listed.size() == 1
                                  ? text({"The section ", first, " needs a newer version of Limber, and was left out."})
                                  : text({listed.size(), " sections, such as ", first,
                                          ", need a newer version of Limber, and were left out."}));
}

}  // namespace limber

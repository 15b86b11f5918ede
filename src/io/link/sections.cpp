#include "io/link/sections.h"

#include "base/capacity.h"
#include "base/error.h"
#include "io/link/parts.h"

namespace limber::link {
namespace {

/// One place for each pin, in the pins' order.
void code_pin_places(Coder& coder, Document& document) {
  document.pin_places.resize(document.pins.size());
  for (int p = 0; p < count(document.pins); ++p) {
    PinPlace& place = document.pin_places[p];
    place.joint = document.pins[p];
    // A root's position is never rounded. Measured from there, a pin is as precise wherever its figure stands.
    const Vec3& root_world = document.shown_pose[document.skeleton->root_of(place.joint)].translation;
    if (coder.flag((place.position_world - root_world).norm() <= capacity::kMagnitude)) {
      coder.offset(place.position_world, root_world);
    } else {
      coder.vector(place.position_world);
    }
    coder.rotation(place.orientation_world, Quat::Identity(), kPoseWidth);
  }
}

void code_body_switches(Coder& coder, Document& document) {
  document.is_solid = coder.flag(document.is_solid);
  document.keeps_balance = coder.flag(document.keeps_balance);
}

/// One flag for each handle, in the handles' order.
void code_fitted_curves(Coder& coder, Document& document) {
  for (Handle& handle : document.handles) handle.fits_curve = coder.flag(handle.fits_curve);
}

/// The same.
void code_pose_starts(Coder& coder, Document& document) {
  for (Handle& handle : document.handles) handle.starts_from_pose = coder.flag(handle.starts_from_pose);
}

struct SectionKind {
  bool is_required;
  bool (*is_needed)(const Document& document);
  void (*code)(Coder& coder, Document& document);
};

/// A section's tag is its index here. A released one never changes: add another at the end.
constexpr std::array kSectionKinds = {
    SectionKind{false, [](const Document& document) { return !document.pins.empty(); }, code_pin_places},
    SectionKind{false, [](const Document& document) { return !document.is_solid || !document.keeps_balance; },
                code_body_switches},
    SectionKind{false, has_fitted_curve, code_fitted_curves},
    SectionKind{false, [](const Document& document) { return document.plays_through_body; },
                [](Coder& coder, Document& document) { document.plays_through_body = coder.flag(true); }},
    SectionKind{false, [](const Document& document) { return !document.morphs->empty(); }, code_morphs},
    SectionKind{true, [](const Document& document) { return !shapes_of(document.figures).empty(); },
                code_shaped_figures},
    SectionKind{false, [](const Document& document) { return !document.props->empty() || !document.clasps->empty(); },
                code_props},
    SectionKind{
        false,
        [](const Document& document) { return std::ranges::any_of(document.handles, &Handle::starts_from_pose); },
        code_pose_starts},
};
constexpr int kShapesTag = 5;
static_assert(kSectionKinds[kShapesTag].code == code_shaped_figures);

bool is_known(const Section& section) { return section.tag < count(kSectionKinds); }

}  // namespace

std::vector<Section> write_sections(Document& document, bool is_exact) {
  std::vector<Section> sections;
  for (int tag = 0; tag < count(kSectionKinds); ++tag) {
    const SectionKind& kind = kSectionKinds[tag];
    if (!kind.is_needed(document)) continue;
    // Each has a coder of its own, so that no name quotes from a section that a reader may pass over.
    Coder coder = Coder::writing(is_exact);
    kind.code(coder, document);
    sections.push_back({tag, kind.is_required, coder.bits()});
  }
  return sections;
}

void code_section_list(Coder& coder, std::vector<Section>& sections) {
  sections.resize(coder.size(count(sections), 3));
  int last_tag = -1;
  for (Section& section : sections) {
    section.tag = coder.natural(section.tag);
    section.is_required = coder.flag(section.is_required);
    if (section.tag <= last_tag)
      fail(ErrorCode::InvalidLink, {"section ", section.tag, " is repeated or out of order"});
    last_tag = section.tag;
    if (section.is_required && !is_known(section)) {
      fail(ErrorCode::NewerVersion,
           {"section ", section.tag, " of this link needs a newer version of Limber. Update Limber to open it"});
    }
    section.bits.resize(coder.size(count(section.bits)));
    for (std::uint8_t& bit : section.bits) bit = static_cast<std::uint8_t>(coder.fixed(bit, 1));
  }
}

std::vector<BodyShape> read_shapes(std::span<const Section> sections) {
  std::vector<BodyShape> shapes;
  for (const Section& section : sections) {
    if (section.tag != kShapesTag) continue;
    Coder coder = Coder::reading(section.bits);
    code_shapes(coder, shapes);
  }
  return shapes;
}

void read_sections(std::span<const Section> sections, Document& document) {
  for (const Section& section : sections) {
    if (!is_known(section)) continue;
    Coder coder = Coder::reading(section.bits);
    kSectionKinds[section.tag].code(coder, document);
    if (!coder.is_at_end()) fail(ErrorCode::InvalidLink, {"section ", section.tag, " is longer than its contents"});
  }
  if (!std::ranges::all_of(sections, is_known))
    document.warnings.emplace_back("Part of this link needs a newer version of Limber, and was left out.");
}

}  // namespace limber::link

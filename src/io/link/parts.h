#pragma once

#include "io/link/coder.h"
#include "scene/document.h"

// The parts of a link, each for both reading and writing.
namespace limber::link {

/// Bits for each of a posed rotation's three numbers.
inline constexpr int kPoseWidth = 13;

void code_transform(Coder& coder, Transform& local, const Transform& base, bool is_root, int width);

/// When reading, both lists start empty. `shapes` are for the figures that take one, in order. Those get no models.
void code_figures(Coder& coder, std::vector<Figure>& figures, std::vector<Joint>& joints,
                  std::span<const BodyShape> shapes);

std::vector<BodyShape> shapes_of(std::span<const Figure> figures);
void code_shapes(Coder& coder, std::vector<BodyShape>& shapes);
/// The same for a document that has its shapes already. Reading gives those figures their models.
void code_shaped_figures(Coder& coder, Document& document);

/// The document without the limits and stiffness of the figures that are not built in.
Document without_own_limits(Document document);

/// In a compact link, limits come after the skeleton, as changes to those that its humanoids would be given.
void code_limit_changes(Coder& coder, Document& document);

/// Needs the skeleton, the handles and the frame rate.
void code_clips(Coder& coder, Document& document);

/// The curve of a track that has its id. `before` is the track that was coded last, or null.
void code_curve(Coder& coder, Track& track, const Track* before, const Document& document);

/// The morphs by name, their weights, and each clip's keys of them. Needs the figures and the clips.
void code_morphs(Coder& coder, Document& document);

/// The built-in props, the clasps, and each clip's keys of props. Needs the clips. Writing takes out the other props.
void code_props(Coder& coder, Document& document);

/// Leaves out the morphs that a model would give back as they are: those that rest and have no keys or, if asked,
/// only keys at their rest weights.
void omit_unused_morphs(Document& document, bool omits_resting_keys);

}  // namespace limber::link

// What the page's autosave needs to know of a viewer: see web/element/work.ts.
#include "bindings/guard.h"
#include "io/saved/splitter.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {
namespace {

using bindings::guarded;
using bindings::List;
using bindings::Typed;

struct CopiedPart {
  int id = 0;
  bool is_new = false;
  /// Empty unless it is new.
  Typed<std::uint8_t> bytes{emscripten::val::undefined()};
};

struct CopiedScene {
  std::string head;
  List<CopiedPart> clips{emscripten::val::undefined()};
  List<CopiedPart> buffers{emscripten::val::undefined()};
};

List<CopiedPart> copies_of(std::span<const ScenePart> parts) {
  std::vector<CopiedPart> copies;
  for (const auto& [id, bytes] : parts)
    copies.push_back({id, bytes.has_value(), Typed<std::uint8_t>(bytes.value_or(ByteSpan()))});
  return List<CopiedPart>(copies);
}

}  // namespace

EMSCRIPTEN_BINDINGS(work) {
  using emscripten::function;
  emscripten::value_object<CopiedPart>("ScenePart")
      .field("id", &CopiedPart::id)
      .field("isNew", &CopiedPart::is_new)
      .field("bytes", &CopiedPart::bytes);
  emscripten::register_type<List<CopiedPart>>("ScenePart[]");
  emscripten::value_object<CopiedScene>("SplitScene")
      .field("head", &CopiedScene::head)
      .field("clips", &CopiedScene::clips)
      .field("buffers", &CopiedScene::buffers);
  emscripten::class_<SceneSplitter>("SceneSplitter")
      .constructor()
      .function("split", guarded([](SceneSplitter& splitter, Viewer& viewer) {
                  const SplitScene scene = splitter.split(viewer.editor().scene().document());
                  return CopiedScene{scene.head, copies_of(scene.clips), copies_of(scene.buffers)};
                }));
  function("openingNumber", guarded([](Viewer& viewer) {
             const Opening* const opening = viewer.editor().history().opening();
             return opening == nullptr ? 0 : opening->number;
           }));
  function("isEdited", guarded([](Viewer& viewer) {
             const Opening* const opening = viewer.editor().history().opening();
             return opening != nullptr && is_edited(opening->document, viewer.editor().scene().document());
           }));
  function("isEditing", guarded([](Viewer& viewer) { return viewer.editor().history().is_open(); }));
}

}  // namespace limber::viewer

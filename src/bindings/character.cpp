// For bindHumanoid() in limber/three. The two calls of each frame are plain exports, as those of frame.cpp are.
#include <emscripten/em_macros.h>

#include "bindings/guard.h"
#include "figures/as_body.h"
#include "game/exchange.h"

namespace limber::bindings {
namespace {

/// The joints have the names that their file gave them, which tell recognition more. `names` are those to keep.
/// `numbers` are the flesh of FigureSources. It is not inlined, so that scripts/split.mjs can find it.
[[gnu::noinline]] std::unique_ptr<game::Exchange> make_character(Scene& scene, const std::vector<std::string>& names,
                                                                 const std::vector<float>& numbers) {
  std::vector<Vec4> flesh(std::min({numbers.size() / 4, names.size(), scene.pose().size()}));
  for (size_t j = 0; j < flesh.size(); ++j) flesh[j] = Vec4(&numbers[4 * j]);
  scene.edit([&](Document& document) {
    prepare_body(document, flesh);
    std::vector<Joint> joints = document.skeleton->joints();
    for (int j = 0; j < count(flesh); ++j) {
      joints[j].name = names[j];
      if (document.skeleton->children(j).empty() && flesh[j].w() > 0)
        joints[j].tip = flesh[j].head<3>() * (2 / flesh[j].w());
    }
    document.skeleton = document.skeleton->with_joints(std::move(joints));
  });
  return std::make_unique<game::Exchange>(scene);
}

}  // namespace

extern "C" {

EMSCRIPTEN_KEEPALIVE void begin_character(game::Exchange* character, const Scene* scene) {
  try {
    character->begin(*scene, exchange_buffer(character->size()));
  } catch (...) {
    report_current_exception();
  }
}

EMSCRIPTEN_KEEPALIVE void solve_character(game::Exchange* character, Scene* scene) {
  try {
    character->solve(*scene, exchange_buffer(character->size()));
  } catch (...) {
    report_current_exception();
  }
}

}  // extern "C"

EMSCRIPTEN_BINDINGS(character) {
  emscripten::class_<game::Exchange>("Character")
      .function(
          "address", +[](const game::Exchange& character) { return reinterpret_cast<std::uintptr_t>(&character); })
      .function("joints", +[](const game::Exchange& character) { return List<int>(character.joints()); });
  emscripten::function("makeCharacter",
                       guarded([](Scene& scene, const List<std::string>& names, const Typed<float>& flesh) {
                         return make_character(scene, names.items(), flesh.items());
                       }));
}

}  // namespace limber::bindings

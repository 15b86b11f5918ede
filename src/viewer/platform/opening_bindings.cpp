// What the element needs to know of a scene's files, and the edits that supply what a scene lacks.
#include <imgui.h>

#include "base/text.h"
#include "bindings/guard.h"
#include "io/link/link.h"
#include "posing/body_edits.h"
#include "scene/mirror.h"
#include "viewer/platform/viewer.h"

namespace limber::viewer {
namespace {

using bindings::guarded;
using bindings::List;
using bindings::Typed;

/// Only a model's joints have nodes. A skeleton that was drawn, or read from a BVH, lacks nothing.
bool lacks_model(const Document& document, const Figure& figure) {
  return !figure.model && (*document.skeleton)[figure.first_joint].node >= 0;
}

/// The `model_url`, which may be empty, of each figure that is not built in and has or had a model.
List<std::string> model_urls(const Document& document, bool only_lacking) {
  std::vector<std::string> urls;
  for (const Figure& figure : document.figures) {
    if (figure.built_in.empty() && (lacks_model(document, figure) || (figure.model && !only_lacking)))
      urls.push_back(figure.model_url);
  }
  return List<std::string>(urls);
}

void name_file(Scene& scene, const std::string& name) {
  Document document = scene.document();
  Figure& figure = document.figures[0];
  const bool is_one_model = document.figures.size() == 1 && figure.model && figure.built_in.empty();
  // A saved scene's name is not that of its model.
  if (is_one_model && figure.model_url.empty() && !name.ends_with(".limber"))
    figure.model_url = text({kLocalFilePrefix, name});
  if (!figure.model_url.ends_with(text({"/", name}))) document.file_name = name;
  scene.restore(std::move(document));
}

/// A file's name or URL, or a built-in figure's name; or empty.
std::string origin_of(const Document& document) {
  if (!document.file_name.empty()) return document.file_name;
  const Figure& figure = document.figures[0];
  return figure.built_in.empty() ? figure.model_url : figure.built_in;
}

/// Turns each joint of `model` as its namesake in the figure is turned from rest. Returns whether any turned.
bool copy_pose_by_name(const Document& source, int figure, Document& model) {
  bool has_turned = false;
  for (int j = 0; j < model.skeleton->size(); ++j) {
    const Joint& joint = (*model.skeleton)[j];
    const int namesake = find_joint(source, joint.name, figure);
    if (namesake < 0 || !joint.posable) continue;
    const Quat turn = (*source.skeleton)[namesake].rest.rotation.conjugate() * source.shown_pose[namesake].rotation;
    model.fk_pose[j].rotation = model.shown_pose[j].rotation = (joint.rest.rotation * turn).normalized();
    has_turned |= turn.vec().norm() > 1e-3F;
  }
  return has_turned;
}

/// Gives `model` the pose of the first figure of `source` that lacks its own. Returns whether it could.
bool lend_pose(const Scene& source, Scene& model) {
  const Document& document = source.document();
  const auto bare = std::ranges::find_if(document.figures, [&](const Figure& f) { return lacks_model(document, f); });
  if (bare == document.figures.end()) return false;
  const auto figure = static_cast<int>(bare - document.figures.begin());
  const std::optional<Humanoid> body = Humanoid::of(source.skeleton(), joints_of(*bare));
  if (body && Humanoid::of(model.skeleton(), joints_of(model.document().figures[0]))) {
    take_pose(model, 0, body->read(source.skeleton(), source.pose()), lift_of(source, figure));
    return true;
  }
  Document posed = model.document();
  if (!copy_pose_by_name(document, figure, posed)) return false;
  model.restore(std::move(posed));
  return true;
}

/// `file` is the figure's own model, read again with the textures of these names.
void retexture(Document& document, int figure, const Document& file, std::span<const std::string> names) {
  std::shared_ptr<const Model>& worn = document.figures.at(figure).model;
  const auto model = std::make_shared<Model>(*file.figures[0].model);
  // These count joints as the figure has them now.
  model->skins = worn->skins;
  model->constraints = worn->constraints;
  model->face.look_at = worn->face.look_at;
  worn = model;
  for (const std::string& name : names) {
    const auto is_of_it = [&](const std::string& words) { return words.starts_with("The texture " + in_quotes(name)); };
    std::erase_if(document.warnings, is_of_it);
    std::ranges::copy_if(file.warnings, std::back_inserter(document.warnings), is_of_it);
  }
}

}  // namespace

EMSCRIPTEN_BINDINGS(opening) {
  using emscripten::function;
  function("modelUrls", guarded([](const Scene& scene) { return model_urls(scene.document(), false); }));
  function("lackingModels", guarded([](const Scene& scene) { return model_urls(scene.document(), true); }));
  function("nameFile", guarded([](Scene& scene, const std::string& name) { name_file(scene, name); }));
  function("originOf", guarded([](const Scene& scene) { return origin_of(scene.document()); }));
  function("lendPose", guarded([](const Scene& source, Scene& model) { return lend_pose(source, model); }));
  // Empty for a figure that came from no model.
  function("modelFile", guarded([](const Scene& scene, int figure) {
             const std::shared_ptr<const Model>& model = scene.document().figures.at(figure).model;
             return Typed<std::uint8_t>(model ? std::span(model->source_glb) : std::span<const std::uint8_t>());
           }));
  function("retexture", guarded([](Viewer& viewer, int figure, const Scene& file, const List<std::string>& names) {
             viewer.interrupt().restructure(
                 [&](Document& document) { retexture(document, figure, file.document(), names.items()); });
           }));
  // Whether Esc has something to end: a menu, a drag or a bake.
  function("isModal", guarded([](Viewer& viewer) {
             return ImGui::IsPopupOpen("", ImGuiPopupFlags_AnyPopup) || viewer.cursor() == "grabbing" ||
                    viewer.editor().baker.is_running();
           }));
}

}  // namespace limber::viewer

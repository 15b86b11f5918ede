#include "viewer/editor/editor.h"

#include "base/error.h"
#include "figures/figures.h"
#include "io/link/link.h"
#include "viewer/editor/rigging_commands.h"

namespace limber::viewer {
namespace {

/// What there is to say of a document that has just been opened.
Message greeting(const Scene& scene, bool is_users_choice) {
  const Document& document = scene.document();
  if (!document.warnings.empty()) return summary_of_warnings(document.warnings);
  if (!is_users_choice || !is_bare(document) || document.clips.empty() || document.active_clip >= 0) return {};
  if (!is_unposed(document)) return {};
  const char* const pose = document.shown_pose == document.skeleton->rest_pose() ? "the rest pose" : "a T-pose";
  return {text({"This is ", pose, ". To play the motion, choose its clip in the timeline."}), Tone::Plain,
          [edits = scene.edit_count()](const Editor& editor) { return editor.scene().edit_count() == edits; }};
}

bool has_layers(const Figure& figure) { return figure.model && !figure.model->layers.empty(); }

/// Binding again, like shaping, makes another model for the same figure.
bool is_same_but_for_shape(const Figure& a, const Figure& b) {
  if (has_layers(a) && has_layers(b)) return a.joint_count == b.joint_count;
  return a.shape && b.shape ? a.built_in == b.built_in && a.joint_count == b.joint_count : a == b;
}

bool is_no_taller(const Figure& figure, const Figure& than) {
  return !figure.shape || figure.shape->height <= than.shape->height;
}

}  // namespace

Editor::Editor(Document document) : session_(std::move(document)) { sync(); }

Document Editor::document_as_seen() const {
  Document document = scene().document();
  document.camera = camera();
  document.floor_height = floor_height();
  return document;
}

void Editor::move_camera(const Camera& camera) {
  if (!is_camera_locked()) return scene().set_camera(camera);
  notice = {"The camera is locked.", Tone::Warning, [](const Editor& editor) { return editor.is_camera_locked(); }};
}

void Editor::sync() {
  session_.sync();
  const Document& document = scene().document();
  const bool has_new_figures = !std::ranges::equal(document.figures, seen_figures_, is_same_but_for_shape);
  // The view holds still while a figure shrinks, so that it is seen to.
  const bool has_grown = !has_new_figures && !std::ranges::equal(document.figures, seen_figures_, is_no_taller);
  const auto is_gone = [&](int joint) { return joint >= scene().skeleton().size(); };
  if (has_new_figures || std::ranges::any_of(selection_.joints(), is_gone)) {
    chain_tool_.clear();
    landmarks.clear();
    pick_joint(-1);
  }
  if (std::ranges::any_of(landmarks, is_gone)) landmarks.clear();
  selection_.follow(document);
  follow_layers();
  if (!document.reference.image || is_read_only) is_placing_reference = false;
  // Captured motion may take place far from the rest pose.
  const bool has_other_motion = timeline.follow(document) && is_bare(document);
  const bool has_new_prop = std::exchange(seen_next_prop_id_, document.next_prop_id) < document.next_prop_id;
  if (has_new_figures || has_grown || has_new_prop || has_other_motion || document.upright != seen_upright_) {
    seen_figures_ = document.figures;
    seen_upright_ = document.upright;
    framing_.refit(scene(), guide());
  }
  framing_.set_figure_size(guide().size);
  framing_.follow_dimensions(scene());
  chain_tool_.follow(scene());
  if (notice.is_true && !notice.is_true(*this)) notice = {};
}

void Editor::follow_layers() {
  const int layers = count(picked_layers(*this));
  rigging.layer = std::max(std::min(rigging.layer, layers - 1), 0);
  if (tool_ == Tool::Rig && (layers == 0 || is_read_only)) set_tool(Tool::AutoIk);
  if (tool_ == Tool::Draw && layers > 0 && !is_read_only) start_rigging(*this);
}

void Editor::reframe() {
  sync();
  framing_.refit(scene(), guide());
}

bool Editor::attempt(const std::function<void()>& change) {
  if (is_read_only || baker.is_running()) return false;
  if (!history().is_open()) notice = {};
  try {
    change();
  } catch (const Error& error) {
    notice = {error.what(), Tone::Bad};
    return false;
  }
  sync();
  emit("input");
  return true;
}

bool Editor::edit(const std::function<void(Scene&)>& change) {
  return attempt([&] {
    if (std::string side_effect = session_.edit(change); !side_effect.empty())
      notice = {std::move(side_effect), Tone::Warning};
  });
}

bool Editor::drag(const std::function<void(Scene&)>& step) {
  return attempt([&] { session_.drag(step); });
}

void Editor::commit() {
  if (session_.commit(timeline.auto_key(scene().document()))) emit("change");
}

void Editor::cancel() {
  if (!session_.cancel()) return;
  sync();
  emit("input");
}

bool Editor::edit_once(const std::function<void(Scene&)>& change) {
  commit();
  const bool has_worked = edit(change);
  commit();
  return has_worked;
}

bool Editor::restructure(const std::function<void(Document&)>& change) {
  return edit_once([&](Scene& edited) {
    edited.edit([&](Document& document) {
      document = document_as_seen();
      change(document);
    });
  });
}

void Editor::after_travel(bool has_moved) {
  gaze_world.reset();
  shows_new_map = false;
  if (has_moved) notice = {};
  if (has_moved) timeline.refit();
  sync();
  if (has_moved) emit("change");
}

void Editor::undo() {
  if (baker.is_running()) return baker.cancel(*this);
  commit();
  after_travel(session_.undo());
}

void Editor::redo() {
  baker.cancel(*this);
  commit();
  after_travel(session_.redo());
}

void Editor::make_way() {
  baker.cancel(*this);
  commit();
  notice = {};
}

void Editor::open(Document document, bool can_be_undone) {
  make_way();
  session_.replace(std::move(document), can_be_undone);
  default_figure_.reset();
  wants_body.reset();
  if (tool_ == Tool::Rig) set_tool(Tool::AutoIk);
  selection_.pick_figure(0);
  seen_figures_.clear();
  timeline.start_over(scene().document());
  dismissed_warnings.clear();
  sync();
  commit();
  session_.mark_opened();
  notice = greeting(scene(), can_be_undone);
}

bool Editor::dress(const Document& file, bool can_be_undone) {
  Document document = scene().document();
  if (!limber::dress(document, file)) return false;
  make_way();
  can_be_undone ? session_.replace(std::move(document), true) : session_.amend(std::move(document));
  sync();
  commit();
  return true;
}

void Editor::open_default_figure(Dimensions dimensions) {
  open(make_figure(dimensions == Dimensions::Two ? "puppet" : "mannequin"), false);
  default_figure_ = scene().document();
}

void Editor::set_dimensions(Dimensions dimensions) {
  if (dimensions == scene().dimensions()) return;
  baker.cancel(*this);
  if (default_figure_) default_figure_->camera = scene().document().camera;
  if (default_figure_ == scene().document() && !history().can_undo() && !history().can_redo()) {
    open_default_figure(dimensions);
    emit("change");
    return;
  }
  commit();
  session_.drag([&](Scene& edited) { edited.set_dimensions(dimensions); });
  sync();
  commit();
}

void Editor::set_tool(Tool tool) {
  if (std::exchange(tool_, tool) != tool) landmarks.clear();
  is_placing_reference = false;
  chain_tool_.clear();
  if (tool == Tool::Chain && selection_.joint() >= 0) chain_tool_.pick(scene(), selection_.joint());
}

void Editor::pick_joint(int joint, bool adds) {
  gaze_world.reset();
  if (!selection_.pick_joint(scene().document(), joint, adds)) return;
  set_tool(tool_);
  emit("select", text({selection_.joint()}));
}

void Editor::pick_figure(int figure) {
  if (figure != selection_.figure() && selection_.prop() < 0) pick_joint(-1);
  selection_.pick_figure(figure);
}

void Editor::pick_prop(int id) {
  pick_joint(-1);
  selection_.pick_prop(id);
}

const Prop* Editor::picked_prop() const {
  const std::vector<Prop>& props = *scene().document().props;
  const auto picked = std::ranges::find(props, selection_.prop(), &Prop::id);
  return picked == props.end() ? nullptr : &*picked;
}

const Humanoid* Editor::picked_body() const {
  const std::optional<Humanoid>& body = guide().bodies[selection_.figure()];
  return body ? &*body : nullptr;
}

void Editor::emit(std::string type, std::string detail) {
  if (type == "input" && !events_.empty() && events_.back().type == type) return;
  events_.push_back({std::move(type), std::move(detail)});
}

}  // namespace limber::viewer

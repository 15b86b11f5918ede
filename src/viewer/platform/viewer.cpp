#include "viewer/platform/viewer.h"

#include <GLFW/glfw3.h>
#include <imgui_internal.h>

#include "base/text.h"
#include "viewer/editor/announcement.h"
#include "viewer/editor/body.h"
#include "viewer/editor/rigging_commands.h"
#include "viewer/panels/open_pose_picture.h"
#include "viewer/platform/stage.h"

namespace limber::viewer {
namespace {

/// ImGui takes one queued input a pass, and sizes a new window over two more.
constexpr int kPassesToSettle = 3;
constexpr int kMostPasses = 40;
constexpr double kMirrorSecondsInPlayback = 0.25;

std::uint32_t hash_of(const ImDrawData& overlay) {
  ImGuiID hash = 0;
  for (const ImDrawList* list : overlay.CmdLists)
    hash = ImHashData(list->VtxBuffer.Data, list->VtxBuffer.size_in_bytes(), hash);
  return hash;
}

const char* rigging_cursor(const Editor& editor) {
  const RiggingState& state = editor.rigging;
  if (state.mode == RiggingMode::Pictures) return "move";
  const bool is_for_bones = state.mode == RiggingMode::Bones;
  if (state.pointer && rig_point_at(editor, *state.pointer, kMouseReach)) return is_for_bones ? "grab" : "pointer";
  return is_for_bones && !state.adds_bones ? "default" : "crosshair";
}

int device_pixels(float css_pixels, float pixel_ratio) {
  return std::max(1, static_cast<int>(std::lround(css_pixels * pixel_ratio)));
}

Shot themed(Shot shot, const UiState& state) {
  shot.backdrop_color = state.host_colors.backdrop;
  shot.is_light = shot.backdrop_color ? is_pale(*shot.backdrop_color) : state.is_light;
  return shot;
}

}  // namespace

Viewer::Viewer()
    : editor_(Document(Skeleton({Joint{.posable = false}}))), context_(ImGui::CreateContext(&Stage::shared().fonts())) {
  enter().IniFilename = nullptr;
  ui_state_.find_thumbnail = [](const Thumbnail& thumbnail) { return Stage::shared().thumbnails().find(thumbnail); };
}

Viewer::~Viewer() { ImGui::DestroyContext(context_); }

ImGuiIO& Viewer::enter() {
  ImGui::SetCurrentContext(context_);
  lay_out();
  return ImGui::GetIO();
}

Layout Viewer::lay_out() {
  const Layout layout(ui_state_, size_, editor_.timeline.is_open());
  editor_.set_viewport(layout.camera_viewport());
  editor_.sync();
  return layout;
}

Editor& Viewer::editor() {
  lay_out();
  return editor_;
}

Editor& Viewer::interrupt() {
  enter();
  ImGui::ClearActiveID();
  pointers_.cancel(editor_);
  request_frames();
  return editor_;
}

void Viewer::show_copy_of(Viewer& source) {
  interrupt().open(source.editor().document_as_seen(), false);
  editor_.wants_body = source.editor_.wants_body;
  ui_state_.is_light = source.ui_state_.is_light;
  ui_state_.host_colors = source.ui_state_.host_colors;
  pixel_ratio_ = source.pixel_ratio_;  // Another would have the shared fonts made again.
  apply_theme(ui_state_.is_light, false, ui_state_.host_colors);
}

void Viewer::request_frames() {
  passes_left_ = kPassesToSettle;
  is_stale_ = true;
}

void Viewer::resize(float width, float height, float pixel_ratio) {
  size_ = Vec2(width, height).cwiseMax(1);
  pixel_ratio_ = pixel_ratio;
  request_frames();
}

void Viewer::pointer(PointerPhase phase, const PointerEvent& event) {
  editor_.rigging.pointer = event.pixel();
  if (phase == PointerPhase::Move && pointers_.is_pressed()) {  // the panels have no part in a drag
    pointers_.move(editor(), event);
    passes_left_ = std::max(passes_left_, 1);
    return;
  }
  ImGuiIO& io = enter();
  if (event.is_touch && pinch_timeline(phase, event)) return;
  if (phase == PointerPhase::Down) {
    ui_state_.is_touched = event.is_touch;
    ui_state_.press.is_repeat = false;
  }
  const size_t hovered_before = pointers_.hovered().index();
  const bool was_hovering_panel = is_hovering_panel_;
  const bool is_gone = phase == PointerPhase::Leave || phase == PointerPhase::Cancel;
  is_hovering_panel_ = !pointers_.is_pressed() && (is_pressing_panel_ || (!is_gone && is_over_panel(event.pixel())));

  io.AddMouseSourceEvent(event.is_touch ? ImGuiMouseSource_TouchScreen : ImGuiMouseSource_Mouse);
  io.AddKeyEvent(ImGuiMod_Shift, event.shift);
  io.AddMousePosEvent(is_hovering_panel_ ? event.x : -FLT_MAX, is_hovering_panel_ ? event.y : -FLT_MAX);
  if (is_hovering_panel_) {
    pointers_.leave();
    if (phase != PointerPhase::Move && phase != PointerPhase::Leave) {
      is_pressing_panel_ = phase == PointerPhase::Down;
      io.AddMouseButtonEvent(ImGuiMouseButton_Left, is_pressing_panel_);
    }
  } else if (phase == PointerPhase::Down) {
    ImGui::ClearActiveID();
    pointers_.press(editor_, event);
  } else if (phase == PointerPhase::Move) {
    pointers_.move(editor_, event);
  } else if (phase == PointerPhase::Up) {
    pointers_.release(editor_, event);
  } else if (phase == PointerPhase::Cancel) {
    pointers_.cancel(editor_);
  } else if (!pointers_.is_pressed()) {
    pointers_.leave();
  }

  if (is_hovering_panel_ || is_gone || (event.is_touch && phase == PointerPhase::Up)) editor_.rigging.pointer.reset();
  if (is_hovering_panel_ || was_hovering_panel || phase != PointerPhase::Move) passes_left_ = kPassesToSettle;
  if (pointers_.is_pressed() || hovered_before != 0 || pointers_.hovered().index() != 0 || editor_.tool() == Tool::Rig)
    passes_left_ = std::max(passes_left_, 1);
  // A phone shows its keyboard only for a field that is focused during the tap itself.
  if (is_hovering_panel_ && phase == PointerPhase::Up) run_panels_now();
}

bool Viewer::pinch_timeline(PointerPhase phase, const PointerEvent& finger) {
  // A finger also leaves a control's mirror as it is captured, while it is still down.
  if (phase == PointerPhase::Leave) return false;
  TimelinePinch& pinch = ui_state_.animation.pinch;
  const bool is_pinch = phase == PointerPhase::Down   ? !pointers_.is_pressed() && pinch.press(finger)
                        : phase == PointerPhase::Move ? pinch.move(editor_.timeline.window, finger)
                                                      : pinch.release(finger);
  if (!is_pinch) return false;
  // The first finger's press is taken back.
  ui_state_.animation.gesture.reset();
  ImGui::ClearActiveID();
  is_pressing_panel_ = false;
  ImGui::GetIO().ClearEventsQueue();
  ImGui::GetIO().AddMouseButtonEvent(ImGuiMouseButton_Left, false);
  passes_left_ = kPassesToSettle;
  return true;
}

void Viewer::operate(const ControlRequest& request) {
  ui_state_.controls.request = request;
  run_panels_now();
}

bool Viewer::have_controls_changed() {
  // A playing clip changes some value in every frame, which nobody could follow.
  const double now = glfwGetTime();
  if (editor_.timeline.is_playing() && now - mirrored_seconds_ < kMirrorSecondsInPlayback) return false;
  if (mirrored_controls_ == ui_state_.controls.list) return false;
  mirrored_seconds_ = now;
  mirrored_controls_ = ui_state_.controls.list;
  return true;
}

void Viewer::wheel(float x, float y, float pixels) {
  ImGuiIO& io = enter();
  if (!pointers_.is_pressed() && is_over_panel({x, y})) {
    io.AddMouseWheelEvent(0, -pixels / 80);
  } else {
    pointers_.wheel(editor_, {x, y}, pixels);
  }
  passes_left_ = kPassesToSettle;
}

bool Viewer::key(const KeyEvent& event, bool is_down) {
  enter().AddKeyEvent(ImGuiMod_Shift, event.shift);
  passes_left_ = kPassesToSettle;
  if (!is_down) return false;
  if (event.key == "Escape" && !context_->OpenPopupStack.empty()) {
    ImGui::ClosePopupToLevel(0, true);
    run_panels_now();
    return true;
  }
  if (event.command && lower_case(event.key) == "s" && ui_state_.chrome == Chrome::Full) {
    editor_.emit("export", "scene");
    return true;
  }
  if (event.command && lower_case(event.key) == "o" && ui_state_.chrome == Chrome::Full && !editor_.is_read_only) {
    editor_.emit("open");
    return true;
  }
  if (event.key == "?" && ui_state_.chrome != Chrome::None) {
    editor_.emit("help");
    return true;
  }
  return run_shortcut(editor_, pointers_, event);
}

void Viewer::lose_focus() {
  enter().ClearInputKeys();
  ImGui::ClearActiveID();
  passes_left_ = kPassesToSettle;
}

bool Viewer::needs_frame() { return passes_left_ > 0 || drawn_revision_ != editor_.scene().revision(); }

void Viewer::run_panels_now() {
  if (last_frame_seconds_ == 0) return;  // There are no fonts before the first frame.
  enter();
  passes_left_ = kPassesToSettle;
  mirrored_seconds_ = 0;
  run_panels(1e-3F);
  passes_left_ = 1;
}

void Viewer::run_panels(float seconds) {
  ImGui::GetIO().DisplaySize = to_im(size_);
  apply_theme(ui_state_.is_light, Layout::is_phone(size_), ui_state_.host_colors);
  // Every pass that is due runs now, so that a click costs one picture and shows at once.
  for (int pass = 0; pass == 0 || (passes_left_ > 0 && pass < kMostPasses); ++pass) {
    ImGui::GetIO().DeltaTime = pass == 0 ? seconds : 1e-3F;
    ImGui::NewFrame();
    const Layout layout = lay_out();
    draw_ui({editor_, pointers_, ui_state_, layout});
    ImGui::Render();
    passes_left_ = context_->InputEventsQueue.empty() ? std::max(passes_left_ - 1, 0) : kPassesToSettle;
  }
  if (const ImGuiID field = std::exchange(ui_state_.controls.typed_field, 0)) editor_.emit("type", text({field}));
}

void Viewer::draw_viewport(const Shot& shot) {
  const std::optional<Scene> resting =
      shows_rest_pose(editor_) ? std::optional(at_rest(editor_.scene())) : std::nullopt;
  Subject subject = subject_of(editor_, resting ? *resting : editor_.scene());
  subject.aids = rigging_aids(editor_);
  Stage::shared().renderer().draw(subject, shot, resting ? std::vector<OnionSkin>() : onion_skins(editor_));
}

void Viewer::draw() {
  Stage& stage = Stage::shared();
  const int width = device_pixels(size_.x(), pixel_ratio_);
  const int height = device_pixels(size_.y(), pixel_ratio_);
  is_stale_ |= stage.draw_thumbnails(pixel_ratio_);
  stage.begin_frame(width, height, pixel_ratio_);
  ui_state_.frame_texture = stage.frame_texture();
  ImGuiIO& io = enter();
  io.DisplayFramebufferScale = ImVec2(static_cast<float>(width), static_cast<float>(height)) / to_im(size_);
  const double now = glfwGetTime();
  const float seconds = std::clamp(static_cast<float>(now - std::exchange(last_frame_seconds_, now)), 1e-3F, 0.1F);
  editor_.timeline.tick(editor_, seconds);
  editor_.baker.tick(editor_, seconds);
  const bool is_trailing = pointers_.catch_up(editor_);
  run_panels(seconds);

  // In a drag or in playback the next frame will differ too, so there is nothing to remember.
  const bool is_changed = drawn_revision_ != editor_.scene().revision();
  const std::uint32_t overlay =
      is_changed && (pointers_.is_pressed() || editor_.timeline.is_playing()) ? 0 : hash_of(*ImGui::GetDrawData());
  if (is_stale_ || is_changed || overlay != drawn_overlay_) {
    ui_state_.frame.is_shown ? draw_framed_picture() : stage.drop_picture_buffers();
    draw_viewport(themed({editor_.view(), width, height}, ui_state_));
    stage.end_frame(ImGui::GetDrawData());
  }
  is_stale_ = false;
  drawn_overlay_ = overlay;
  drawn_revision_ = editor_.scene().revision();

  const bool awaits_tooltip =
      context_->HoverItemDelayId != 0 && context_->HoverItemDelayTimer < ImGui::GetStyle().HoverDelayShort + 0.2F;
  const bool is_moving = is_trailing || editor_.timeline.is_playing() || editor_.baker.is_running();
  if (!pointers_.is_pressed() && !is_moving) {
    const std::string words = announcement(editor_);
    if (std::exchange(announced_, words) != words) editor_.emit("announce", words);
  }
  if (are_fonts_stale() || stage.thumbnails().is_waiting()) request_frames();
  if (awaits_tooltip || is_moving) passes_left_ = std::max(passes_left_, 1);
}

View Viewer::view_for(const PictureOptions& options, const Tile& tile) {
  const auto pixels = [](int x, int y) -> Vec2 { return Eigen::Vector2i(x, y).cast<float>(); };
  const Vec2 corner = -pixels(tile.left, tile.top);
  const Eigen::AlignedBox2f whole(corner, corner + pixels(options.width, options.height));
  const Editor& editor = this->editor();
  return editor.framing().view_in(editor.scene(), {pixels(tile.width, tile.height), whole, whole}, editor.camera());
}

Shot Viewer::shot_for(const PictureOptions& options, const Tile& tile) {
  return themed({.view = view_for(options, tile),
                 .width = tile.width,
                 .height = tile.height,
                 .pass = options.pass,
                 .has_background = options.has_background,
                 .has_floor = options.shows_floor(),
                 .has_props = options.has_props,
                 .depth_range = options.depth_range},
                ui_state_);
}

void Viewer::draw_framed_picture() {
  const Vec2 sizes = lay_out().frame.sizes().cwiseMin(size_);
  PictureOptions options = ui_state_.frame.options;
  options.width = device_pixels(sizes.x(), pixel_ratio_);
  options.height = device_pixels(sizes.y(), pixel_ratio_);
  Stage& stage = Stage::shared();
  stage.draw_picture(subject_of(editor_), shot_for(options, {0, 0, options.width, options.height}));
  bind_texture(0, stage.frame_texture());
  glCopyTexImage2D(GL_TEXTURE_2D, 0, GL_RGBA, 0, 0, options.width, options.height, 0);
}

void Viewer::draw_picture(const PictureOptions& options, const Tile& tile) {
  Stage& stage = Stage::shared();
  stage.begin_frame(tile.width, tile.height, pixel_ratio_);
  const Shot shot = shot_for(options, tile);
  const View& view = shot.view;
  stage.draw_picture(subject_of(editor_), shot);
  request_frames();
  if (options.pass != Pass::OpenPose) return stage.end_frame(nullptr);
  ImGuiIO& io = enter();
  io.DisplaySize = to_im(view.viewport().size);
  io.DisplayFramebufferScale = {1, 1};
  ImGui::NewFrame();
  draw_open_pose(open_pose_of(editor_.scene(), editor_.guide(), view), view.viewport().whole().sizes().minCoeff());
  ImGui::Render();
  stage.end_frame(ImGui::GetDrawData());
}

std::string Viewer::cursor() const {
  if (is_hovering_panel_) return "default";
  if (pointers_.is_pressed()) return "grabbing";
  if (editor_.is_placing_reference) return "move";
  if (editor_.tool() == Tool::Rig) return rigging_cursor(editor_);
  if (pointers_.hovered().index() == 0) return editor_.tool() == Tool::Draw ? "crosshair" : "default";
  return editor_.tool() == Tool::Pin || editor_.tool() == Tool::Map ? "pointer" : "grab";
}

}  // namespace limber::viewer

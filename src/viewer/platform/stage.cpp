#include "viewer/platform/stage.h"

#include <GLFW/glfw3.h>
#include <emscripten/em_js.h>
#include <emscripten/val.h>

#include "base/error.h"
#include "bindings/guard.h"
#include "viewer/panels/fonts.h"

// GLFW listens on the whole window, where it cancels Backspace and Tab in the host page; on the canvas it cancels
// every wheel and touch, and sees only one finger. Input comes from the element's own listeners instead.
// clang-format off
EM_JS(void, limber_remove_glfw_listeners, (), {
  const remove = (target, listeners) => {
    for (const [type, listener] of Object.entries(listeners)) target.removeEventListener(type, listener, true);
  };
  remove(window, {
    keydown: GLFW.onKeydown, keypress: GLFW.onKeyPress, keyup: GLFW.onKeyup, blur: GLFW.onBlur,
    gamepadconnected: GLFW.onGamepadConnected, gamepaddisconnected: GLFW.onGamepadDisconnected,
  });
  remove(Module['canvas'], {
    touchstart: GLFW.onMouseButtonDown, mousedown: GLFW.onMouseButtonDown, touchmove: GLFW.onMousemove,
    mousemove: GLFW.onMousemove, touchend: GLFW.onMouseButtonUp, touchcancel: GLFW.onMouseButtonUp,
    mouseup: GLFW.onMouseButtonUp, wheel: GLFW.onMouseWheel, mousewheel: GLFW.onMouseWheel,
    mouseenter: GLFW.onMouseenter, mouseleave: GLFW.onMouseleave, drop: GLFW.onDrop, dragover: GLFW.onDragover,
  });
});
// clang-format on

namespace limber::viewer {
namespace {

Lettering letter_in_browser(const std::string& words, int height) {
  const emscripten::val coverage = emscripten::val::module_property("letter")(words, height);
  Lettering picture{bindings::Typed<std::uint8_t>(coverage).items()};
  picture.width = count(picture.coverage) / height;
  return picture;
}

void load_in_browser(const Image& image, GLuint texture) {
  const emscripten::val bytes(emscripten::typed_memory_view(image.bytes.size(), image.bytes.data()));
  emscripten::val::module_property("loadImage")(bytes, image.mime_type, texture);
}

}  // namespace

Stage& Stage::shared() {
  static Stage stage;
  return stage;
}

Stage::Stage() {
  glfwInit();
  limber_remove_glfw_listeners();
  glfwWindowHint(GLFW_SAMPLES, 4);
  glfwWindowHint(GLFW_STENCIL_BITS, 0);
  window_ = glfwCreateWindow(1, 1, "", nullptr, nullptr);
  if (window_ == nullptr)
    fail(ErrorCode::Unsupported, {"Limber needs WebGL 2, which this browser does not have or has turned off."});
  glfwMakeContextCurrent(window_);
}

Renderer& Stage::renderer() {
  if (!renderer_) renderer_.emplace(load_in_browser);
  return *renderer_;
}

void Stage::begin_frame(int width, int height, float pixel_ratio) {
  int present_width = 0;
  int present_height = 0;
  glfwGetFramebufferSize(window_, &present_width, &present_height);
  if (width != present_width || height != present_height) glfwSetWindowSize(window_, width, height);

  if (pixel_ratio != font_pixel_ratio_ || are_fonts_stale()) {
    font_pixel_ratio_ = pixel_ratio;
    fonts_.Clear();
    add_fonts(fonts_, pixel_ratio, letter_in_browser);
    if (panels_) panels_->upload(fonts_);
  }
  if (!panels_) panels_.emplace(fonts_);
}

void Stage::end_frame(ImDrawData* overlay) {
  if (overlay != nullptr) panels_->draw(*overlay);
  glfwSwapBuffers(window_);
}

bool Stage::draw_thumbnails(float pixel_ratio) {
  if (!thumbnails_.is_waiting()) return false;
  const int side = static_cast<int>(kThumbnailPixels * std::clamp(std::ceil(pixel_ratio), 2.0F, 3.0F));
  begin_frame(side, side, pixel_ratio);
  thumbnails_.draw_waiting(renderer(), side);
  return true;
}

void Stage::draw_picture(const Subject& subject, const Shot& shot) {
  if (!pictures_) pictures_.emplace();
  pictures_->draw(renderer(), subject, shot);
}

void Stage::drop_picture_buffers() {
  if (pictures_) pictures_->drop_buffers();
}

GLuint Stage::frame_texture() {
  if (frame_texture_) return *frame_texture_;
  bind_texture(0, frame_texture_.emplace());
  set_sampling(GL_LINEAR, GL_LINEAR);
  return *frame_texture_;
}

void Stage::release() {
  pictures_.reset();
  frame_texture_.reset();
  thumbnails_.clear();
  renderer_.reset();
  panels_.reset();
}

void Stage::drop_unused_models() {
  if (renderer_) renderer_->drop_unused_models();
}

}  // namespace limber::viewer

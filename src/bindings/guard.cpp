#include "bindings/guard.h"

#include <new>

#include "base/error.h"

namespace limber::bindings {

void report_current_exception() noexcept {
  const auto report = [](ErrorCode code, const char* message) {
    emscripten::val::module_property("onError")(emscripten::val::u8string(name_of(code)),
                                                emscripten::val::u8string(message));
  };
  try {
    throw;
  } catch (const Error& error) {
    report(error.code(), error.what());
  } catch (const std::bad_alloc&) {
    report(ErrorCode::TooLarge, "there is not enough memory");
  } catch (const std::length_error&) {
    report(ErrorCode::TooLarge, "there is not enough memory");
  } catch (const std::exception& error) {
    report(ErrorCode::Unsupported, error.what());
  }
}

}  // namespace limber::bindings

// The whole of the FBX module's bindings.
#include "io/fbx/fbx.h"

#include "bindings/guard.h"

namespace limber::bindings {

EMSCRIPTEN_BINDINGS(fbx) {
  emscripten::register_type<Typed<std::uint8_t>>("Uint8Array");
  emscripten::register_type<List<std::string>>("string[]");
  // It adds its warnings to the list.
  emscripten::function("fbxToGlb", guarded([](const Typed<std::uint8_t>& file, const List<std::string>& warnings) {
                         const ConvertedFbx converted = fbx_to_glb(file.items());
                         for (const std::string& warning : converted.warnings) warnings.call<void>("push", warning);
                         return Typed<std::uint8_t>(converted.glb);
                       }));
}

}  // namespace limber::bindings

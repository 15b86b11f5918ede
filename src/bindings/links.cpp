#include "bindings/guard.h"
#include "io/link/link.h"
#include "scene/scene.h"

namespace limber::bindings {

EMSCRIPTEN_BINDINGS(links) {
  emscripten::function("toLink", guarded([](const Scene& scene) { return write_link(scene.document()); }));
  emscripten::function("fromLink",
                       guarded([](const std::string& link) { return std::make_unique<Scene>(read_link(link)); }));
  emscripten::function("dress", guarded([](Scene& scene, const Scene& file) {
                         Document document = scene.document();
                         if (!dress(document, file.document())) return false;
                         scene.restore(std::move(document));
                         return true;
                       }));
  emscripten::function("setModelUrl", guarded([](Scene& scene, const std::string& url) {
                         Document document = scene.document();
                         if (document.figures.size() > 1 || !document.figures[0].built_in.empty()) return;
                         document.figures[0].model_url = url;
                         scene.restore(std::move(document));
                       }));
  emscripten::function(
      "missingModels", guarded([](const Scene& scene) {
        std::vector<std::string> urls;
        for (const Figure& figure : scene.document().figures) {
          if (!figure.model && !figure.model_url.empty() && !figure.model_url.starts_with(kLocalFilePrefix))
            urls.push_back(figure.model_url);
        }
        return List<std::string>(urls);
      }));
}

}  // namespace limber::bindings

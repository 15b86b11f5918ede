#include "io/export.h"

#include "io/bvh/bvh.h"
#include "io/gltf/write.h"
#include "io/saved/scene.h"

namespace limber {

Bytes export_document(const Document& document, ExportFormat format, const ExportOptions& options) {
  if (format == ExportFormat::Glb) return write_glb(document);
  return format == ExportFormat::Bvh ? write_bvh(document, options) : write_saved_scene(document);
}

}  // namespace limber

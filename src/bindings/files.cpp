#include "bindings/guard.h"
#include "figures/as_body.h"
#include "figures/figures.h"
#include "io/export.h"
#include "io/loader.h"
#include "mesh/distance_field.h"
#include "mesh/skinning.h"
#include "posing/floor.h"
#include "scene/morphs.h"

namespace limber::bindings {
namespace {

using emscripten::value_object;

/// A Draco mesh, for JavaScript to decode.
struct DracoRequest {
  Typed<std::uint8_t> encoded{emscripten::val::undefined()};
  List<int> ids{emscripten::val::undefined()};
  List<int> component_types{emscripten::val::undefined()};
  std::optional<MeshoptLayout> meshopt;
};

[[gnu::noinline]] DracoRequest request_for(const DracoMesh& mesh) {
  DracoRequest request{Typed<std::uint8_t>(mesh.encoded), List<int>(emscripten::val::array()),
                       List<int>(emscripten::val::array()), mesh.meshopt};
  for (const DracoArray& array : mesh.arrays) {
    request.ids.call<void>("push", array.id);
    request.component_types.call<void>("push", static_cast<int>(array.component));
  }
  return request;
}

/// With room for the line break that the loader adds to text, which would otherwise cost a copy of the file.
Bytes file_in(const Typed<std::uint8_t>& array) {
  check_file_size(array["length"].as<double>());
  Bytes bytes(array.size() + 1);
  bytes.pop_back();
  emscripten::val(emscripten::typed_memory_view(bytes.size(), bytes.data()))
      .call<void>("set", static_cast<const emscripten::val&>(array));
  return bytes;
}

/// A file that waits for the code which reads it.
struct HeldFile {
  Bytes bytes;
};

void bind_loader() {
  emscripten::enum_<PositionChannels>("PositionChannels")
      .value("auto", PositionChannels::Auto)
      .value("replace", PositionChannels::Replace)
      .value("add", PositionChannels::Add);
  value_object<MeshoptLayout>("MeshoptLayout")
      .field("count", &MeshoptLayout::count)
      .field("stride", &MeshoptLayout::stride)
      .field("filter", &MeshoptLayout::filter);
  emscripten::register_optional<MeshoptLayout>();
  value_object<DracoRequest>("DracoRequest")
      .field("meshopt", &DracoRequest::meshopt)
      .field("encoded", &DracoRequest::encoded)
      .field("ids", &DracoRequest::ids)
      .field("componentTypes", &DracoRequest::component_types);
  emscripten::class_<Loader>("Loader")
      .function("sideFiles", guarded([](const Loader& loader) { return List<std::string>(loader.side_files()); }))
      .function("supply", guarded([](Loader& loader, int side_file, const Typed<std::uint8_t>& bytes) {
                  loader.supply(side_file, file_in(bytes));
                }))
      .function("dracoMeshCount", guarded([](Loader& loader) { return count(loader.draco_meshes()); }))
      .function("dracoMesh",
                guarded([](Loader& loader, int mesh) { return request_for(*loader.draco_meshes()[mesh]); }))
      .function("supplyDraco", guarded([](Loader& loader, int mesh, int array, const Typed<std::uint8_t>& bytes) {
                  loader.draco_meshes()[mesh]->arrays[array].decoded = file_in(bytes);
                }))
      .function("expectProp", guarded([](Loader& loader) { loader.expect_prop(); }))
      .function("finishProp", guarded([](Loader& loader, const std::string& name) {
                  return std::make_unique<Prop>(loader.finish_prop(name));
                }))
      .function("finish", guarded([](Loader& loader, PositionChannels reading, bool stands) {
                  return std::make_unique<Scene>(loader.finish({reading, stands}));
                }));
  emscripten::function("addWarning", guarded([](Scene& scene, const std::string& warning) {
                         Document document = scene.document();
                         document.warnings.push_back(warning);
                         scene.restore(std::move(document));
                       }));
  emscripten::function("checkFileSize", guarded([](double bytes) { check_file_size(bytes); }));
  emscripten::class_<HeldFile>("HeldFile").function("open", guarded([](HeldFile& file) {
                                                      return std::make_unique<Loader>(std::move(file.bytes));
                                                    }));
  emscripten::function("holdFile", guarded([](const Typed<std::uint8_t>& file) {
                         return std::make_unique<HeldFile>(HeldFile{file_in(file)});
                       }));
}

void bind_export() {
  emscripten::enum_<ExportFormat>("ExportFormat")
      .value("glb", ExportFormat::Glb)
      .value("bvh", ExportFormat::Bvh)
      .value("scene", ExportFormat::SavedScene);
  emscripten::enum_<ExportMotion>("ExportMotion")
      .value("auto", ExportMotion::Auto)
      .value("pose", ExportMotion::Pose)
      .value("clip", ExportMotion::Clip);
  emscripten::enum_<ExportNames>("ExportNames").value("own", ExportNames::Own).value("three", ExportNames::Three);
  value_object<ExportOptions>("ExportOptions")
      .field("motion", &ExportOptions::motion)
      .field("clip", &ExportOptions::clip)
      .field("names", &ExportOptions::names);
  value_object<Omission>("Omission")
      .field("code", &Omission::code)
      .field("message", &Omission::message)
      .field("expected", &Omission::is_expected);
  emscripten::register_type<List<Omission>>("Omission[]");
  emscripten::function("exportScene",
                       guarded([](const Scene& scene, ExportFormat format, const ExportOptions& options) {
                         return Typed<std::uint8_t>(export_document(scene.document(), format, options));
                       }));
  emscripten::function("exportOmissions",
                       guarded([](const Scene& scene, ExportFormat format, const ExportOptions& options) {
                         return List<Omission>(omissions_of(scene.document(), format, options));
                       }));
}

Typed<float> skinned_positions(const Scene& scene) {
  std::vector<Vec3> positions;
  for (int f = 0; f < count(scene.document().figures); ++f) {
    const Figure& figure = scene.document().figures[f];
    if (!figure.model) continue;
    append_posed_vertices(*figure.model, std::span(scene.world_matrices()).subspan(figure.first_joint), false,
                          positions, shown_weights(scene.document(), f));
  }
  return Typed<float>(std::span(reinterpret_cast<const float*>(positions.data()), 3 * positions.size()));
}

}  // namespace

EMSCRIPTEN_BINDINGS(files) {
  bind_loader();
  bind_export();
  emscripten::function("figure",
                       guarded([](const std::string& name) { return std::make_unique<Scene>(make_figure(name)); }));
  emscripten::function("nameBones",
                       guarded([](Scene& scene) { scene.edit([](Document& document) { name_bones(document, 0); }); }));
  emscripten::function("addScene", guarded([](Scene& scene, const Scene& other) {
                         const float floor_height = floor_of(scene);
                         scene.add(other.document());
                         scene.set_floor_height(floor_height);
                       }));
  emscripten::function("skinnedPositions", guarded([](const Scene& scene) { return skinned_positions(scene); }));
  emscripten::function(
      "distanceField", guarded([](const Scene& scene, const Typed<float>& points, std::optional<float> radius,
                                  std::optional<float> smoothness, const Typed<float>& radii) {
        return Typed<float>(distance_field(scene.skeleton(), scene.world_matrices(), scene.dimensions(), points.items(),
                                           {radius, smoothness, radii.items()}));
      }));
}

}  // namespace limber::bindings

#include "io/fbx/fbx.h"

#include "io/fbx/bake_take.h"
#include "io/fbx/meshes.h"
#include "io/fbx/takes.h"

namespace limber {
namespace {

Vec3 direction_of_axis(ufbx_coordinate_axis axis) {
  // They are listed as +X, -X, +Y and so on.
  const auto place = static_cast<int>(axis);
  return Vec3::Unit(place / 2) * (place % 2 == 0 ? 1.0F : -1.0F);
}

/// The turn that takes the file's up to Y, and its front to Z.
Quat upright_of_axes(const ufbx_coordinate_axes& axes) {
  if (!ufbx_coordinate_axes_valid(axes)) return Quat::Identity();
  Mat3 turn;
  turn.row(1) = direction_of_axis(axes.up);
  turn.row(2) = direction_of_axis(axes.front);
  turn.row(0) = turn.row(1).cross(turn.row(2));
  return Quat(turn);
}

/// What glTF has no place for. The glTF importer reads it.
Json source_settings_of(const ufbx_scene& scene) {
  Json settings;
  settings["fps"] = fbx::frame_rate_of(scene);
  const Quat upright = upright_of_axes(scene.settings.axes);
  for (int k = 0; k < 4; ++k) add_to(settings, "upright", upright.coeffs()[k]);
  return settings;
}

void add_fbx_scene(fbx::Output& out, const ufbx_scene& scene) {
  Json& asset = out.json()["asset"];
  asset["version"] = "2.0";
  asset["generator"] = text({"ufbx, from ", fbx::view_of(scene.metadata.creator)});
  asset["extras"]["limberSource"] = source_settings_of(scene);
  const fbx::NodePlaces places = fbx::add_nodes(out, scene);
  if (out.json().contains("scenes")) out.json()["scene"] = 0;
  fbx::add_meshes(out, scene, places);
  fbx::add_skins_for_other_bones(out, places);
  fbx::add_takes(out, scene, places);
}

}  // namespace

ConvertedFbx fbx_to_glb(std::vector<std::uint8_t> file) {
  fbx::Output out;
  add_fbx_scene(out, *fbx::parse(std::move(file)));
  return out.finish();
}

}  // namespace limber

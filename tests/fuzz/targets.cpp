#include "targets.h"

#include <cstring>
#include <stdexcept>

#include "base/error.h"
#include "figures/figures.h"
#include "io/export.h"
#include "io/fbx/fbx.h"
#include "io/link/envelope.h"
#include "io/link/link.h"
#include "io/loader.h"
#include "mesh/skinning.h"
#include "posing/body_edits.h"
#include "scene/reach.h"

namespace limber::fuzz {
namespace {

/// Returns whether it was not refused.
template <class Call>
bool attempt(Call call) {
  try {
    call();
    return true;
  } catch (const Error&) {
    return false;
  }
}

Document opened(Bytes bytes) { return Loader(std::move(bytes)).finish(PositionChannels::Auto); }

void use(Document document) {
  Scene scene(std::move(document));
  for (const Figure& figure : scene.document().figures) {
    std::vector<Vec3> vertices;
    if (figure.model && figure.built_in.empty())
      append_posed_vertices(*figure.model, std::span(scene.world_matrices()).subspan(figure.first_joint), true,
                            vertices);
  }
  Bytes saved;
  if (attempt([&] { saved = export_document(scene.document(), ExportFormat::SavedScene); }) &&
      !attempt([&] { opened(saved); }))
    throw std::logic_error("a scene was saved that cannot be opened");
  std::string sent;
  if (attempt([&] { sent = write_link(scene.document()); }) && !attempt([&] { read_link(sent); }))
    throw std::logic_error("a link was made that cannot be opened");
  // A built-in figure's mesh is the same whatever the input, and slow to write.
  if (scene.document().figures[0].built_in.empty())
    attempt([&] { export_document(scene.document(), ExportFormat::Glb); });
  attempt([&] { scene.set_active_clip(0); });
  attempt([&] { scene.set_frame(1.5); });
  attempt([&] { Reach(scene, scene.skeleton().size() - 1, {}).to(scene, Vec3::Ones()); });
  attempt([&] { mirror(scene, Mirroring::Flip); });
  attempt([&] { take_pose(scene, 0, pose_of(body_presets()[3]), 0); });
}

}  // namespace

void file(Input input) {
  attempt([&] { use(opened({input.begin(), input.end()})); });
}

void fbx(Input input) {
  attempt([&] { use(opened(fbx_to_glb({input.begin(), input.end()}).glb)); });
}

void link(Input input) {
  limber::link::Bits bits;
  for (const std::uint8_t byte : input) {
    for (unsigned shift = 8; shift-- > 0;) bits.push_back((byte >> shift) & 1U);
  }
  for (int version = 1; version <= limber::link::kVersion; ++version)
    attempt([&] { use(read_link(limber::link::seal({version, bits}))); });
  attempt([&] { read_link({reinterpret_cast<const char*>(input.data()), input.size()}); });
}

void pose_data(Input input) {
  static const Document kTentacle = make_figure("tentacle");
  constexpr size_t kEntryBytes = 1 + (9 * sizeof(float));
  std::vector<JointChange> changes;
  for (; input.size() >= kEntryBytes; input = input.subspan(kEntryBytes)) {
    std::array<float, 9> numbers{};
    std::memcpy(numbers.data(), &input[1], sizeof numbers);
    changes.push_back({static_cast<std::int8_t>(input[0]), Vec3(numbers.data()), Vec3(&numbers[3]), Vec3(&numbers[6])});
  }
  Scene scene(kTentacle);
  if (attempt([&] { scene.set_pose_data(changes); })) {
    changes_from_rest(scene.skeleton(), scene.pose());
    attempt([&] { Reach(scene, 16, {}).to(scene, Vec3::Ones()); });
  } else if (scene.document() != kTentacle) {
    throw std::logic_error("pose data that was refused changed the scene");
  }
}

}  // namespace limber::fuzz

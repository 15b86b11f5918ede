#include "scene/key_selection.h"

#include <map>

#include "base/error.h"
#include "figures/figures.h"
#include "scene/mirror.h"
#include "support.h"

namespace limber::test {
namespace {

struct ListedKey {
  std::vector<float> value;
  std::vector<float> tangents;
  Interpolation mode;

  bool operator==(const ListedKey&) const = default;
};

/// By track, and by thousandth of a frame.
using KeyList = std::map<std::pair<TrackId, long>, ListedKey>;

KeyList list_keys(const Scene& scene) {
  KeyList keys;
  for (const auto& [id, curve] : scene.active_clip()->tracks) {
    CHECK(std::ranges::is_sorted(*curve->times));
    for (int key = 0; key < curve->size(); ++key) {
      const Curve one = curve->part(key, key + 1);
      const std::pair place(id, std::lround(1000 * one.time(0) * scene.document().fps));
      keys[place] = {one.values, one.tangents, one.modes[0]};
    }
  }
  REQUIRE(count(keys) == scene.active_clip()->key_count());
  return keys;
}

int whole_below(Random& random, int size) {
  return std::min(static_cast<int>(random.between(0, static_cast<float>(size))), size - 1);
}

constexpr std::array kKeyedJoints = {"hips", "spine", "leftUpperArm", "rightUpperArm", "leftHand", "rightHand"};

/// A mannequin with a handle on each foot. Each channel has a key at frame 40, and some at other frames.
Scene randomly_keyed(Random& random) {
  static const Document mannequin = make_figure("mannequin");
  Scene scene(mannequin);
  const auto joint = [&](const std::string& name) { return scene.skeleton().find(name); };
  const auto frames = [&] {
    return std::array{40, whole_below(random, 12), whole_below(random, 12), whole_below(random, 12)};
  };
  const auto mode = [&] { return static_cast<Interpolation>(whole_below(random, 3)); };
  for (const std::string side : {"left", "right"}) {
    const int id = scene.add_handle(
        {.solver = "twoBone", .root = joint(side + "UpperLeg"), .end = joint(side + "Foot"), .goal = GoalKind::Both});
    for (const int frame : frames()) {
      const HandleChannels channels{.orientation = any_rotation(random, 0.4F),
                                    .target = Vec3(0, 0.4F, 0) + any_vector(random) * 0.15F,
                                    .pole = Vec3(0, 0.5F, 2) + any_vector(random),
                                    .twist_degrees = random.between(-20, 20)};
      key_handle(scene, id, frame, channels, mode());
    }
  }
  for (const char* name : kKeyedJoints) {
    for (const int frame : frames()) {
      const Vec3 translation = scene.skeleton()[joint(name)].rest.translation + any_vector(random) * 0.03F;
      scene.set_local(joint(name), {any_rotation(random, 0.5F), translation});
      key_pose(scene, frame, std::vector{joint(name)}, mode());
    }
  }
  Clip clip = *scene.active_clip();
  Curve& cubic = clip.edit({joint("hips"), Channel::Translation});
  std::ranges::fill(cubic.modes, Interpolation::Cubic);
  for (size_t i = 0; i < 2 * cubic.values.size(); ++i) cubic.tangents.push_back(random.between(-1, 1));
  scene.replace_active_clip(std::move(clip));
  return scene;
}

KeySelection any_selection(const Scene& scene, Random& random) {
  KeySelection selection;
  const int kind = whole_below(random, 3);
  if (kind == 1) selection.owners.joints = {scene.skeleton().find("hips"), scene.skeleton().find("leftHand")};
  if (kind == 2) selection.owners.handles = {1};
  selection.frames = key_frames_of(*scene.active_clip(), selection.owners, scene.document().fps);
  selection.frames.pop_back();
  const double kept = selection.frames[whole_below(random, count(selection.frames))];
  std::erase_if(selection.frames, [&](double frame) { return frame != kept && whole_below(random, 2) == 0; });
  return selection;
}

/// The index of the selected frame that a listed key is at, or -1.
int selected_index(const KeySelection& selection, const KeyList::key_type& place) {
  const auto found = std::ranges::find(selection.frames, static_cast<double>(place.second) / 1000);
  return selection.owners.includes(place.first) && found != selection.frames.end()
             ? static_cast<int>(found - selection.frames.begin())
             : -1;
}

float largest_gap(const std::vector<float>& a, const std::vector<float>& b) {
  REQUIRE(a.size() == b.size());
  float gap = 0;
  for (int i = 0; i < count(a); ++i) gap = std::max(gap, std::abs(a[i] - b[i]));
  return gap;
}

TEST_CASE("moving, scaling, pasting and deleting change only the keys that are selected or landed on") {
  for (std::uint32_t seed = 0; seed < 24; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = randomly_keyed(random);
    const KeySelection selection = any_selection(scene, random);
    const KeyList before = list_keys(scene);
    const bool scales = seed % 4 == 1 && selection.frames.size() > 1;
    const bool pastes = seed % 4 == 2;
    const bool deletes = seed % 4 == 3;
    const double first = whole_below(random, 12);
    const double stretch = scales ? std::array{0.5, 2.0}[whole_below(random, 2)] : 1;
    const auto landing = [&](double frame) { return first + ((frame - selection.frames[0]) * stretch); };

    KeyList expected = before;
    if (!pastes) std::erase_if(expected, [&](const auto& key) { return selected_index(selection, key.first) >= 0; });
    for (auto [place, key] : before) {
      const int index = selected_index(selection, place);
      if (index < 0 || deletes) continue;
      for (float& tangent : key.tangents) tangent /= static_cast<float>(stretch);
      expected[{place.first, std::lround(1000 * landing(selection.frames[index]))}] = key;
    }
    if (deletes) {
      delete_keys(scene, selection);
    } else if (pastes) {
      paste_keys(scene, copy_keys(scene, selection), first);
    } else {
      retime_keys(scene, selection, first, landing(selection.frames.back()));
    }
    CHECK((list_keys(scene) == expected));
  }
}

TEST_CASE("mirroring keys leaves other frames' keys alone, and mirroring twice restores") {
  for (std::uint32_t seed = 0; seed < 9; ++seed) {
    CAPTURE(seed);
    Random random(seed);
    Scene scene = randomly_keyed(random);
    KeySelection selection = any_selection(scene, random);
    const KeyList before = list_keys(scene);
    const auto at_other_frames = [&](KeyList keys) {
      std::erase_if(keys, [&](const auto& key) { return selected_index({{}, selection.frames}, key.first) >= 0; });
      return keys;
    };
    mirror_keys(scene, selection);
    CHECK((list_keys(scene) != before));
    CHECK((at_other_frames(list_keys(scene)) == at_other_frames(before)));

    // The keys are now on the other side.
    if (selection.owners.joints) selection.owners.joints->back() = scene.skeleton().find("rightHand");
    if (selection.owners.handles) selection.owners.handles = {0};
    mirror_keys(scene, selection);
    const KeyList after = list_keys(scene);
    REQUIRE(after.size() == before.size());
    for (const auto& [place, key] : before) {
      CHECK(largest_gap(after.at(place).value, key.value) < 1e-5F);
      CHECK(largest_gap(after.at(place).tangents, key.tangents) < 1e-5F);
      CHECK(after.at(place).mode == key.mode);
    }
  }
}

TEST_CASE("a clip whose keys are all mirrored plays as the mirror image, handles and unkeyed sides too") {
  Random random(5);
  Scene scene = randomly_keyed(random);
  const Skeleton& skeleton = scene.skeleton();
  scene.set_frame(0);
  delete_keys(scene, 0, 99, {.joints = std::vector{skeleton.find("rightUpperArm")}, .handles = std::vector{1}});
  Scene mirrored = scene;
  mirror_keys(mirrored, {{}, key_frames_of(*scene.active_clip(), {}, 30)});
  const Symmetry symmetry(skeleton, RestShape(skeleton, {0, skeleton.size()}));
  for (const double frame : {0.0, 3.5, 9.0, 25.0}) {
    scene.set_frame(frame);
    mirrored.set_frame(frame);
    for (int j = 0; j < skeleton.size(); ++j) {
      CAPTURE(skeleton[j].name);
      CHECK(apart(scene.world_position(j).cwiseProduct(Vec3(-1, 1, 1)), mirrored.world_position(symmetry.partner(j))) <
            2e-3F);
    }
  }
}

TEST_CASE("an edit of selected keys that is refused changes nothing") {
  Random random(1);
  Scene scene = randomly_keyed(random);
  scene.remove_handle(0);
  const Document before = scene.document();
  const KeySelection all{{}, key_frames_of(*scene.active_clip(), {}, 30)};
  CHECK_THROWS_WITH(retime_keys(scene, all, -1, 9), doctest::Contains("before frame 0"));
  CHECK_THROWS_WITH(retime_keys(scene, all, 9, 9), doctest::Contains("do not fit"));
  CHECK_THROWS_WITH(mirror_keys(scene, all), doctest::Contains("no twin"));
  CHECK((scene.document() == before));
  Scene other(make_figure("tentacle"));
  CHECK_THROWS_WITH(paste_keys(other, copy_keys(scene, all), 0), doctest::Contains("another skeleton"));
  CHECK(other.document().clips.empty());
}

TEST_CASE("keys whose times are floats, ten minutes in, are at whole frames and move to whole frames") {
  Scene scene(make_figure("tentacle"));
  scene.set_fps(120);
  for (const int frame : {71'999, 72'001})
    key_pose(scene, static_cast<double>(static_cast<float>(frame / 120.0)) * 120, {}, Interpolation::Linear);
  const KeySelection all{{}, key_frames_of(*scene.active_clip(), {}, 120)};
  CHECK(all.frames == std::vector<double>{71'999, 72'001});
  retime_keys(scene, all, 1, 3);
  const std::vector<Track>& tracks = scene.active_clip()->tracks;
  CHECK(*tracks[0].curve->times == std::vector{1 / 120.0, 3 / 120.0});
  CHECK((tracks[0].curve->times == tracks.back().curve->times));
}

TEST_CASE("keying edits the clip in place, but never a copy that another document holds") {
  Scene scene(make_figure("tentacle"));
  key_pose(scene, 0, {}, Interpolation::Linear);
  const Curve* const curve = scene.active_clip()->find({1});
  key_pose(scene, 1, {}, Interpolation::Linear);
  CHECK(scene.active_clip()->find({1}) == curve);
  const Document snapshot = scene.document();
  scene.set_local(1, {rotation_about(Vec3::UnitZ(), 1)});
  for (const int frame : {1, 2}) key_pose(scene, frame, {}, Interpolation::Step);
  CHECK(snapshot.clips[0]->find({1})->modes == std::vector(2, Interpolation::Linear));
  const Document before = scene.document();
  CHECK_THROWS_AS(key_pose(scene, 3, {}, Interpolation::Cubic), Error);
  CHECK_THROWS_AS(key_pose(scene, 3, std::vector{0, 999}, Interpolation::Step), Error);
  CHECK((scene.document() == before));
}

}  // namespace
}  // namespace limber::test

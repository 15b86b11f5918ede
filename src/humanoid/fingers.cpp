#include "humanoid/whole_map.h"

namespace limber {
namespace {

using Finger = std::vector<int>;

/// From these joints to each tip, without the bones of the palm that fingers share.
std::vector<Finger> runs_from(const Evidence& evidence, std::vector<int> starts) {
  std::vector<Finger> runs;
  while (!starts.empty() && count(runs) < 8) {
    Finger run = {starts.back()};
    starts.pop_back();
    if (evidence.clues[run[0]].role >= BoneRole::Jaw) continue;
    std::span<const int> next;
    while ((next = evidence.children(run.back())).size() == 1) run.push_back(next[0]);
    starts.insert(starts.end(), next.begin(), next.end());
    if (next.empty()) runs.push_back(std::move(run));
  }
  return runs;
}

/// The thumb starts nearest the wrist and to the front, and the others follow it across the palm.
void order_by_place(const PosedShape& shape, int hand, const Vec3& forward, std::vector<Finger>& runs) {
  const auto knuckle = [&](const Finger& run) { return shape.at[run[count(run) / 2]]; };
  const auto thumbness = [&](const Finger& run) {
    const Vec3 from_wrist = knuckle(run) - shape.at[hand];
    return from_wrist.dot(forward) - from_wrist.norm();
  };
  for (int f = 0; f < count(runs); ++f) {
    Vec3 others = kZeroVector;
    for (int r = 1; r < count(runs); ++r) others += knuckle(runs[r]) - shape.at[hand];
    const Vec3 thumbward =
        across(forward + direction_or(knuckle(runs[0]) - shape.at[hand], forward), direction_or(others, kZeroVector));
    for (int other = f + 1; other < count(runs); ++other) {
      const auto merit = [&](const Finger& run) { return f == 0 ? thumbness(run) : thumbward.dot(knuckle(run)); };
      if (merit(runs[other]) > merit(runs[f])) std::swap(runs[f], runs[other]);
    }
  }
}

}  // namespace

void find_fingers(const Evidence& evidence, const PosedShape& shape, Side side, const Vec3& forward_world,
                  BoneMap& map) {
  const int forearm = map(Part::LowerArm, side);
  const int hand = map(Part::Hand, side) >= 0 ? map(Part::Hand, side) : forearm;
  if (hand < 0) return;
  std::vector<int> starts(evidence.children(hand).begin(), evidence.children(hand).end());
  for (const int child : evidence.children(forearm)) {  // Some rigs hang the thumb beside the hand.
    if (hand != forearm && evidence.clues[child].finger == 0 && !evidence.skeleton.is_within(hand, child))
      starts.push_back(child);
  }
  std::vector<Finger> runs = runs_from(evidence, std::move(starts));
  const auto finger_named = [&](const Finger& run) { return evidence.clues[run.back()].finger; };
  const bool are_named = std::ranges::any_of(runs, [&](const Finger& run) { return finger_named(run) >= 0; });
  if (!are_named) {
    // A lone bone with no name for a finger is a prop.
    std::erase_if(runs, [&](const Finger& run) {
      return count(run) == 1 && !evidence.skeleton[run[0]].tip && evidence.clues[run[0]].role != BoneRole::Finger;
    });
    if (count(runs) < 2 || count(runs) > 5) return;
    order_by_place(shape, hand, forward_world, runs);
  }
  for (int r = 0; r < count(runs); ++r) {
    Finger& run = runs[r];
    const int finger = are_named ? finger_named(run) : r;
    if (finger < 0) continue;
    if (count(run) > 1 && evidence.clues[run.back()].is_marker) run.pop_back();
    // A finger's first bone lies in the palm if it starts nearer the wrist than the knuckle. A finger that has no
    // bone to spare needs clearer signs.
    const float palm_share = count(run) > 3 ? 0.6F : 0.5F;
    const bool is_in_palm = count(run) > 1 && shape.gap(hand, run[0]) < palm_share * shape.gap(hand, run[1]);
    if (finger > 0 && (is_in_palm || evidence.clues[run[0]].role == BoneRole::Palm)) run.erase(run.begin());
    const int first = bone_of(kFingers[finger], side);
    for (int i = 0; i < std::min(count(run), 3); ++i) map.joints[first + i] = run[i];
  }
}

}  // namespace limber

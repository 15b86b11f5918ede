#include "base/capacity.h"
#include "base/error.h"
#include "io/bvh/bvh.h"
#include "io/bvh/motion.h"
#include "io/bvh/sliders.h"

namespace limber {
namespace {

/// The words of a BVH file's header.
class BvhWords {
 public:
  explicit BvhWords(std::string_view source) : rest_(source) {}

  std::string_view rest() const { return rest_; }
  int line() const { return line_; }

  /// Takes the next word if it is this one, in any letter case. The end of a keyword needs no gap.
  bool take(std::string_view keyword) {
    skip_gaps();
    if (lower_case(rest_.substr(0, keyword.size())) != lower_case(keyword)) return false;
    rest_.remove_prefix(keyword.size());
    return true;
  }

  void expect(std::string_view keyword) {
    if (!take(keyword)) refuse_next(keyword);
  }

  double number(std::string_view what) {
    skip_gaps();
    if (rest_.empty()) refuse_next(what);
    const char* at = rest_.data();  // NOLINT(bugprone-suspicious-stringview-data-usage): it ends in a line break
    const double value = read_decimal(at);
    if (!std::isfinite(value) || (!is_blank(*at) && *at != '}')) refuse_next(what);
    rest_.remove_prefix(at - rest_.data());
    return value;
  }

  Vec3 offset() {
    Vec3 offset;
    for (float& part : offset) {
      const double value = number("a number for OFFSET");
      if (std::abs(value) > capacity::kMagnitude)
        fail(ErrorCode::InvalidFile, {"line ", line_, ": an OFFSET must be within ", capacity::kMagnitude});
      part = static_cast<float>(value);
    }
    return offset;
  }

  /// The rest of the line, or as much of it as comes before the joint's brace.
  std::string name() {
    size_t end = 0;
    for (; end < rest_.size() && rest_[end] != '\n' && rest_[end] != '\r'; ++end) {
      if (rest_[end] != '{') continue;
      const size_t next = rest_.find_first_not_of(" \t", end + 1);
      if (rest_[next] == '\n' || rest_[next] == '\r' || lower_case(rest_.substr(next, 6)) == "offset") break;
    }
    std::string_view name = rest_.substr(0, end);
    rest_.remove_prefix(end);
    while (!name.empty() && is_blank(name.front())) name.remove_prefix(1);
    while (!name.empty() && is_blank(name.back())) name.remove_suffix(1);
    return std::string(name);
  }

  bool is_at_end() {
    skip_gaps();
    return rest_.empty();
  }

  [[noreturn]] void refuse_next(std::string_view expected) const {
    if (rest_.empty()) fail(ErrorCode::InvalidFile, {"the BVH file is cut short: it ends before ", expected});
    fail(ErrorCode::InvalidFile, {"line ", line_, ": expected ", expected, ", but found ",
                                  in_quotes(rest_.substr(0, rest_.find_first_of(" \t\r\n")))});
  }

 private:
  static bool is_blank(char letter) { return static_cast<unsigned char>(letter) <= ' '; }

  void skip_gaps() {
    while (!rest_.empty() && (is_blank(rest_[0]) || rest_[0] == '#')) {
      if (rest_[0] == '#') rest_.remove_prefix(rest_.find_first_of("\r\n"));
      if (rest_[0] == '\n' || (rest_[0] == '\r' && rest_[1] != '\n')) ++line_;
      rest_.remove_prefix(1);
    }
  }

  std::string_view rest_;
  int line_ = 1;
};

struct BvhLayout {
  std::vector<Joint> joints;
  std::vector<MotionTrack> tracks;
  int columns = 0;
};

void read_channels(BvhWords& words, int joint, BvhLayout& layout) {
  const double channels = words.number("the number of CHANNELS");
  if (channels < 0 || channels > 9 || channels != std::floor(channels))
    fail(ErrorCode::InvalidFile, {"line ", words.line(), ": a joint may have 0 to 9 CHANNELS, not ", channels});
  constexpr std::array kKinds = {"rotation", "position", "scale"};  // in Channel's order
  constexpr std::array kAxes = {"x", "y", "z"};
  std::array<MotionTrack, 3> tracks;
  for (int c = 0; c < channels; ++c) {
    int found = 0;
    while (found < 9 && !words.take(text({kAxes[found % 3], kKinds[found / 3]}))) ++found;
    if (found == 9) words.refuse_next("a channel such as Xposition or Zrotation");
    MotionTrack& track = tracks[found / 3];
    if (track.size == 3)
      fail(ErrorCode::InvalidFile, {"line ", words.line(), ": more than three ", kKinds[found / 3], " channels"});
    track.id = {joint, static_cast<Channel>(found / 3)};
    if (track.id.channel == Channel::Scale) track.fallback = Vec3::Ones();
    track.axes[track.size] = found % 3;
    track.columns[track.size++] = layout.columns++;
  }
  for (const MotionTrack& track : tracks) {
    if (track.size > 0) layout.tracks.push_back(track);
  }
}

BvhLayout read_hierarchy(BvhWords& words) {
  BvhLayout layout;
  std::vector<Joint>& joints = layout.joints;
  words.take("HIERARCHY");
  int open = -1;
  while (open >= 0 || joints.empty() || !(words.is_at_end() || words.take("MOTION"))) {
    if (words.take("ROOT") || words.take("JOINT")) {
      if (joints.size() == capacity::kJoints)
        fail(ErrorCode::TooLarge, {"the file has more than the ", capacity::kJoints, " joints that a scene may have"});
      joints.push_back({.name = words.name(), .parent = open});
      open = count(joints) - 1;
      words.expect("{");
      bool has_channels = words.take("CHANNELS");
      if (has_channels) read_channels(words, open, layout);
      words.expect("OFFSET");
      joints[open].rest.translation = words.offset();
      if (!has_channels && words.take("CHANNELS")) read_channels(words, open, layout);
    } else if (open < 0) {
      words.refuse_next(joints.empty() ? "ROOT" : "MOTION");
    } else if (words.take("End")) {
      words.name();
      words.expect("{");
      words.expect("OFFSET");
      joints[open].tip = words.offset();
      words.expect("}");
    } else if (words.take("}")) {
      open = joints[open].parent;
    } else {
      words.refuse_next(text({"JOINT, End Site or the } of ", in_quotes(joints[open].name)}));
    }
  }
  return layout;
}

/// Position keys are read with zero for the axes that have no channel. This turns them into translations.
void apply_offsets(BvhLayout& layout, PositionChannels reading) {
  const auto shift_for = [&](const MotionTrack& track, bool adds) {
    Vec3 shift = layout.joints[track.id.owner].rest.translation;
    for (int k = 0; k < track.size && !adds; ++k) shift[track.axes[k]] = 0;
    return shift;
  };
  const auto stretch = [&](bool adds) {
    float total = 0;
    for (const MotionTrack& track : layout.tracks) {
      if (track.id.channel != Channel::Translation) continue;
      const float length = layout.joints[track.id.owner].rest.translation.norm();
      if (length > 0) total += std::abs((Vec3(track.values.data()) + shift_for(track, adds)).norm() - length);
    }
    return total;
  };
  const bool adds =
      reading == PositionChannels::Auto ? stretch(true) < stretch(false) : reading == PositionChannels::Add;
  for (MotionTrack& track : layout.tracks) {
    if (track.id.channel != Channel::Translation) continue;
    const Vec3 shift = shift_for(track, adds);
    const float* const by = shift.data();
    float* const end = track.values.data() + track.values.size();
    for (float* key = track.values.data(); key < end; key += 3) {
      for (int k = 0; k < 3; ++k) key[k] += by[k];
    }
  }
}

Clip clip_of_motion(std::span<MotionTrack> tracks, int frames, double frame_time) {
  std::vector<double> seconds(frames);
  for (int frame = 0; frame < frames; ++frame) seconds[frame] = frame * frame_time;
  const Shared<std::vector<double>> times(std::move(seconds));
  Clip clip{.name = "Motion"};
  for (MotionTrack& track : tracks) {
    Curve& curve = clip.edit(track.id);
    curve.times = times;
    curve.values = std::move(track.values);
    curve.modes.assign(frames, Interpolation::Linear);
  }
  return clip;
}

}  // namespace

Document read_bvh(std::string_view source, PositionChannels reading) {
  BvhWords words(source);
  BvhLayout layout = read_hierarchy(words);
  Document document{Skeleton(layout.joints)};
  if (words.is_at_end()) {
    document.warnings.emplace_back("The file has a skeleton but no motion.");
    return document;
  }

  words.expect("Frames");
  words.take(":");
  const double claimed = words.number("the number of frames");
  words.expect("Frame");
  words.expect("Time");
  words.take(":");
  double frame_time = words.number("the Frame Time");
  if (frame_time < 1e-5 || frame_time > 1e3) {
    document.warnings.push_back(text({"A Frame Time of ", frame_time, " cannot be played: it is taken as 1/30 s."}));
    frame_time = 1.0 / 30;
  }
  document.fps = 1 / frame_time;
  if (layout.columns == 0) return document;

  const Motion motion = read_motion(words.rest(), words.line(), layout.columns, claimed, layout.tracks);
  if (motion.frames != claimed)
    document.warnings.push_back(text({"The header says ", std::llround(std::clamp(claimed, -1e18, 1e18)),
                                      " frames, but the file has ", motion.frames, "."}));
  if (motion.is_cut_short) document.warnings.emplace_back("The last frame is cut short, and is left out.");
  if (motion.frames == 0) return document;
  apply_offsets(layout, reading);
  if (fold_sliders(layout.joints, layout.tracks)) {
    document.skeleton = Skeleton(std::move(layout.joints));
    document.fk_pose = document.shown_pose = document.skeleton->rest_pose();
    document.figures[0].joint_count = document.skeleton->size();
  }
  document.clips.emplace_back(clip_of_motion(layout.tracks, motion.frames, frame_time));
  return document;
}

}  // namespace limber

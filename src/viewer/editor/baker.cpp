#include "viewer/editor/baker.h"

#include <chrono>

#include "base/error.h"
#include "posing/body_playback.h"
#include "viewer/editor/editor.h"

namespace limber::viewer {
namespace {

constexpr std::chrono::milliseconds kBakeSlice{12};
constexpr double kLongestTickSeconds = 0.5;

std::string counted(int number, const char* noun) { return text({number, " ", noun, number == 1 ? "" : "s"}); }

/// The core names options as the API does. The panel has its own words for them.
Message refusal_of(const Error& error) {
  std::string words = error.what();
  for (const auto& [name, label] : {std::pair{"withSingleSplineIK", "\"With single/spline IK\""},
                                    {"frameRange", "the frame range"},
                                    {"byFrames", "\"By frames\""},
                                    {"sampleRate", "\"Sample rate\""}}) {
    if (const size_t at = words.find(name); at != std::string::npos)
      words.replace(at, std::string_view(name).size(), label);
  }
  if (words[0] >= 'a' && words[0] <= 'z') words[0] = static_cast<char>(words[0] - 'a' + 'A');
  return {words + ".", Tone::Bad};
}

Message summary_of(const BakeReport& report, const BakeOptions& options) {
  if (options.only_detects) {
    const int needed = count(report.compensation_frames);
    return {text({"Compensation is needed at ", counted(needed, "time"), ". Nothing was changed."})};
  }
  std::string baked = text({"Baked ", counted(report.keys_baked, "key")});
  if (options.range != FrameRange::All) baked += text({" from frame ", options.start_frame, " to ", options.end_frame});
  baked += report.keys_kept < report.keys_baked ? text({" and kept ", report.keys_kept, "."}) : ".";
  if (report.missed_frames.empty()) return {baked, Tone::Good};
  return {text({baked, " A handle missed its goal at ", counted(count(report.missed_frames), "frame"), "."}),
          Tone::Warning};
}

}  // namespace

void Baker::run_ik(Editor& editor) {
  BakeOptions chosen = options;
  if (takes_picked_joints) chosen.joints = editor.selection().joints();
  if (const int handle = editor.selection().handle(); takes_picked_joints && handle >= 0)
    chosen.joints = std::vector{editor.scene().handle(handle).root};
  chosen.only_detects &= chosen.with_single && chosen.compensation != Compensation::None;
  start(editor, std::move(chosen), redraws);
}

void Baker::bake_keyframes(Editor& editor) {
  const FrameRange range = options.range == FrameRange::StartEnd ? FrameRange::StartEnd : FrameRange::All;
  start(editor,
        {.range = range, .start_frame = options.start_frame, .end_frame = options.end_frame, .bakes_everything = true},
        false);
}

void Baker::start(Editor& editor, BakeOptions chosen, bool shows_each_key) {
  if (job_ || editor.is_read_only) return;
  editor.commit();
  editor.timeline.set_playing(editor, false);
  chosen.keeps_needed_handles = true;
  try {
    job_ = std::make_unique<Bake>(editor.scene(), with_body_playback(editor.scene(), chosen));
  } catch (const Error& error) {
    editor.notice = refusal_of(error);
    return;
  }
  running_ = std::move(chosen);
  editor.notice = {is_open_ended() ? "Press Esc to stop, and keep the keys so far." : "Press Esc to cancel the bake."};
  report_.reset();
  shows_each_key_ = shows_each_key;
  has_shown_ = false;
  due_frame_ = is_open_ended() ? std::max(editor.scene().document().frame, 0.0) : kNever;
  if (is_open_ended()) running_.start_frame = due_frame_;
}

void Baker::work(Scene& scene) {
  job_->check_fits(scene);
  const auto deadline = std::chrono::steady_clock::now() + kBakeSlice;
  while (!job_->is_done() && job_->key_frame() <= due_frame_ && std::chrono::steady_clock::now() < deadline) {
    job_->advance();
    if (!job_->has_new_key() || !(shows_each_key_ || !has_shown_ || job_->is_at_last_key())) continue;
    job_->show(scene);
    has_shown_ = true;
    return;
  }
}

void Baker::tick(Editor& editor, double seconds) {
  if (!job_) return;
  // A tab that was hidden, or a slow frame, must not send an open-ended bake far ahead unseen.
  due_frame_ += std::min(seconds, kLongestTickSeconds) * editor.scene().document().fps;
  try {
    work(editor.scene());
    if (job_->is_done()) finish(editor);
  } catch (const Error& error) {  // the page has changed the scene
    cancel(editor);
    editor.notice = refusal_of(error);
  }
}

void Baker::finish(Editor& editor) {
  const std::unique_ptr<Bake> job = std::move(job_);
  job->unshow(editor.scene());
  if (!editor.edit_once([&](Scene& scene) { report_ = job->commit(scene); })) return;
  if (is_open_ended()) running_.end_frame = job->key_frame();
  if (!running_.only_detects) editor.playback.show(editor.scene(), editor.scene().document().frame);
  reported_clips_ = editor.scene().document().clips;
  reported_clip_ = editor.scene().document().active_clip;
  editor.notice = summary_of(*report_, running_);
}

void Baker::stop(Editor& editor) {
  if (!job_) return;
  if (is_open_ended() && due_frame_ < kNever) {
    job_->stop();
    due_frame_ = kNever;
  } else {
    cancel(editor);
  }
}

void Baker::cancel(Editor& editor) {
  if (!job_) return;
  std::exchange(job_, nullptr)->unshow(editor.scene());
  editor.notice = {"The bake was cancelled. Nothing has changed."};
}

const BakeReport* Baker::report(const Scene& scene) const {
  const Document& document = scene.document();
  return report_ && document.active_clip == reported_clip_ && document.clips == reported_clips_ ? &*report_ : nullptr;
}

}  // namespace limber::viewer

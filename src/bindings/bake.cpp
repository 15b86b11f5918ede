#include "bake/bake.h"

#include "bindings/bake.h"
#include "bindings/guard.h"

namespace limber::bindings {

EMSCRIPTEN_BINDINGS(bake) {
  using emscripten::value_object;
  emscripten::enum_<FrameRange>("FrameRange")
      .value("all", FrameRange::All)
      .value("current", FrameRange::Current)
      .value("startEnd", FrameRange::StartEnd);
  emscripten::enum_<Compensation>("Compensation")
      .value("none", Compensation::None)
      .value("motionBlur", Compensation::MotionBlur)
      .value("fields", Compensation::Fields)
      .value("both", Compensation::Both);
  value_object<CurveTolerances>("CurveTolerances")
      .field("translation", &CurveTolerances::translation)
      .field("rotation", &CurveTolerances::rotation_degrees);
  value_object<BakeOptions>("BakeOptions")
      .field("range", &BakeOptions::range)
      .field("start", &BakeOptions::start_frame)
      .field("end", &BakeOptions::end_frame)
      .field("byFrames", &BakeOptions::by_frames)
      .field("sampleRate", &BakeOptions::sample_rate)
      .field("simplifies", &BakeOptions::simplifies)
      .field("simplifyTol", &BakeOptions::simplify_tolerances)
      .field("worldTol", &BakeOptions::world_tolerance)
      .field("disableMultiIK", &BakeOptions::disables_multi_chain)
      .field("withSingleSplineIK", &BakeOptions::with_single)
      .field("disableSingleSplineIK", &BakeOptions::disables_single)
      .field("bakesEverything", &BakeOptions::bakes_everything)
      .field("compensation", &BakeOptions::compensation)
      .field("shutterAngle", &BakeOptions::shutter_degrees)
      .field("compensationTol", &BakeOptions::compensation_tolerances)
      .field("detectionOnly", &BakeOptions::only_detects);
  emscripten::register_type<Typed<double>>("Float64Array");

  emscripten::class_<Bake>("Bake")
      .function("advance", guarded([](Bake& bake) {
                  bake.advance();
                  return bake.progress();
                }))
      .function("stop", guarded([](Bake& bake) { bake.stop(); }))
      // The frame that it showed, or -1 if the last advance keyed none.
      .function("show", guarded([](Bake& bake, Scene& scene) {
                  if (!bake.has_new_key()) return -1.0;
                  bake.show(scene);
                  return bake.key_frame();
                }))
      .function("unshow", guarded([](Bake& bake, Scene& scene) { bake.unshow(scene); }))
      .function("checkFits", guarded([](Bake& bake, Scene& scene) { bake.check_fits(scene); }))
      // The report's numbers in order, then how many compensation frames there are, those, and the missed frames.
      .function("commit", guarded([](Bake& bake, Scene& scene) {
                  const auto [baked, kept, worst, compensated, missed] = bake.commit(scene);
                  std::vector<double> numbers{
                      1.0 * baked,       1.0 * kept,  worst.rotation_degrees,  worst.translation, worst.world,
                      1.0 * worst.joint, worst.frame, 1.0 * count(compensated)};
                  for (const double frame : compensated) numbers.push_back(frame);
                  for (const double frame : missed) numbers.push_back(frame);
                  return Typed<double>(numbers);
                }));
  emscripten::function("startBake",
                       guarded([](const Scene& scene, BakeOptions options, const std::optional<List<int>>& joints) {
                         options.joints = items_of(joints);
                         if (complete_bake_options != nullptr)
                           options = complete_bake_options(scene, std::move(options));
                         return std::make_unique<Bake>(scene, std::move(options));
                       }));
}

}  // namespace limber::bindings

#include "figures/figures.h"

#include "base/error.h"
#include "figures/builder.h"

namespace limber {
namespace {

constexpr std::array kFigures = {
    BuiltIn{"mannequin", "Mannequin", make_mannequin},
    BuiltIn{"puppet", "Puppet", make_puppet},
    BuiltIn{"quadruped", "Dog", make_quadruped},
    BuiltIn{"tentacle", "Tentacle", make_tentacle},
};

}  // namespace

std::span<const BuiltIn> built_in_figures() { return kFigures; }

std::vector<Joint> first_mannequin_joints(std::vector<Joint> joints) {
  const Skeleton skeleton(joints);
  const BoneMap map(skeleton, {0, skeleton.size()});
  for (int bone = 0; bone < kHumanoidBones; ++bone) {
    if (map.joints[bone] >= 0) joints[map.joints[bone]].limits = t_pose_limits(bone, LimitTable::First);
  }
  return joints;
}

Document make_figure(std::string_view name) {
  std::string names;
  for (const BuiltIn& figure : kFigures) {
    if (name == figure.name) {
      Document document = figure.make();
      document.figures[0].built_in = name;
      return document;
    }
    names += text({names.empty() ? "" : ", ", figure.name});
  }
  refuse({"figure must be one of ", names, ", but is ", in_quotes(name)});
}

}  // namespace limber

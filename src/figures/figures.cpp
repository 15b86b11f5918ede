#include "figures/figures.h"

#include "base/error.h"
#include "figures/builder.h"
#include "figures/human.h"

namespace limber {
namespace {

constexpr std::array kFigures = {
    BuiltIn{"mannequin", "Mannequin", make_mannequin},
    BuiltIn{"woman", "Woman", nullptr, BodyShape{.height = 1.64F, .femininity = 1}},
    BuiltIn{"man", "Man", nullptr, BodyShape{.height = 1.77F, .femininity = 0}},
    BuiltIn{"child", "Child", nullptr, BodyShape{.height = 1.22F, .age = 7}},
    BuiltIn{"puppet", "Puppet", make_puppet},
    BuiltIn{"quadruped", "Dog", make_quadruped},
    BuiltIn{"tentacle", "Tentacle", make_tentacle},
};

const BuiltIn& find_figure(std::string_view name) {
  std::string names;
  for (const BuiltIn& figure : kFigures) {
    if (name == figure.name) return figure;
    names += text({names.empty() ? "" : ", ", figure.name});
  }
  refuse({"figure must be one of ", names, ", but is ", in_quotes(name)});
}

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
  const BuiltIn& figure = find_figure(name);
  if (figure.shape) return make_figure(name, *figure.shape);
  Document document = figure.make();
  document.figures[0].built_in = name;
  return document;
}

Document make_figure(std::string_view name, const BodyShape& shape) {
  usual_shape(name);
  check_shape(shape);
  Document document(Skeleton(human_joints(shape)), human_model(shape));
  document.figures[0].built_in = name;
  document.figures[0].shape = shape;
  return document;
}

const BodyShape& usual_shape(std::string_view name) {
  const BuiltIn& figure = find_figure(name);
  if (!figure.shape) refuse_shape(name);
  return *figure.shape;
}

float usual_height(std::string_view name, float age) { return typical_height(age, usual_shape(name).femininity); }

void refuse_shape(std::string_view name) {
  refuse({"the figure ", in_quotes(name), " has no shape: only a woman, a man or a child has one"});
}

}  // namespace limber

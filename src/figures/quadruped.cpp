// A wooden dog, 0.6 m at the shoulder, facing +Z with its left on +X.
#include "base/text.h"
#include "figures/builder.h"

namespace limber {
namespace {

constexpr std::uint32_t kCoat = 0xDDA66A;
constexpr std::uint32_t kCoatJoint = 0xA9713F;
constexpr std::uint32_t kPale = 0xF3E2C4;
constexpr std::uint32_t kNose = 0x33282A;

void add_bone(FigureBuilder& dog, int joint, const Vec3& end, float start_radius, float end_radius) {
  const Vec3 start = dog.position(joint);
  dog.paint(kCoatJoint);
  dog.ball(joint, start, 0.78F * start_radius);
  dog.paint(kCoat);
  dog.loft(joint, start, end,
           {{0.08F, 0.8F * start_radius, start_radius},
            {0.3F, 0.85F * start_radius, 1.12F * start_radius},
            {0.94F, end_radius, end_radius}});
}

void add_paw(FigureBuilder& dog, const std::string& name, int parent, const Vec3& at) {
  const int paw = dog.joint(name, parent, at, axis_limits({-50, 100}, {-15, 15}, {-15, 15}));
  dog.set_tail(paw, {at.x(), 0.015F, at.z() + 0.07F});
  dog.paint(kCoatJoint);
  dog.ball(paw, at, 0.021F);
  dog.paint(kPale);
  dog.loft(paw, {at.x(), 0, at.z() - 0.028F}, {at.x(), 0, at.z() + 0.075F},
           {{0, 0.022F, 0.022F, 0.024F}, {0.55F, 0.034F, 0.024F, 0.022F}, {1, 0.028F, 0.014F, 0.014F}}, kUnitY);
}

void add_legs(FigureBuilder& dog, const std::string& side, int hips, int chest) {
  const Vec2 held = Vec2::Zero();
  const Vec3 elbow(0.085F, 0.31F, 0.165F);
  const Vec3 wrist(0.08F, 0.125F, 0.19F);
  const Vec3 front_paw(0.08F, 0.04F, 0.205F);
  const int upper =
      dog.joint(side + "FrontUpperLeg", chest, {0.095F, 0.47F, 0.225F}, axis_limits({-100, 60}, {-20, 20}, {-15, 45}));
  const int lower = dog.joint(side + "FrontLowerLeg", upper, elbow, axis_limits({-110, 26}, held, held));
  const int pastern = dog.joint(side + "FrontAnkle", lower, wrist, axis_limits({-15, 130}, held, held));
  add_bone(dog, upper, elbow, 0.056F, 0.032F);
  add_bone(dog, lower, wrist, 0.034F, 0.021F);
  add_bone(dog, pastern, front_paw, 0.025F, 0.021F);
  add_paw(dog, side + "FrontPaw", pastern, front_paw);

  const Vec3 knee(0.092F, 0.32F, -0.185F);
  const Vec3 hock(0.085F, 0.165F, -0.31F);
  const Vec3 hind_paw(0.085F, 0.04F, -0.295F);
  const int thigh =
      dog.joint(side + "HindUpperLeg", hips, {0.078F, 0.5F, -0.255F}, axis_limits({-75, 90}, {-20, 20}, {-15, 60}));
  const int shin = dog.joint(side + "HindLowerLeg", thigh, knee, axis_limits({-55, 90}, held, held));
  const int ankle = dog.joint(side + "HindAnkle", shin, hock, axis_limits({-100, 42}, held, held));
  add_bone(dog, thigh, knee, 0.07F, 0.038F);
  add_bone(dog, shin, hock, 0.04F, 0.022F);
  add_bone(dog, ankle, hind_paw, 0.027F, 0.021F);
  add_paw(dog, side + "HindPaw", ankle, hind_paw);
}

int add_dog_head(FigureBuilder& dog, int chest) {
  const Vec3 skull(0, 0.7F, 0.355F);
  const int neck = dog.joint("neck", chest, {0, 0.55F, 0.25F}, axis_limits({-35, 80}, {-50, 50}, {-35, 35}));
  const int head = dog.joint("head", neck, skull, axis_limits({-55, 40}, {-50, 50}, {-40, 40}));
  dog.set_tail(head, {0, 0.7F, 0.58F});
  dog.paint(kCoatJoint);
  dog.loft(neck, {0, 0.5F, 0.215F}, skull, {{0, 0.075F, 0.085F}, {0.5F, 0.062F, 0.07F}, {1.05F, 0.052F, 0.056F}});
  dog.paint(kCoat);
  dog.loft(head, {0, 0.725F, 0.3F}, {0, 0.715F, 0.48F},
           {{0, 0.052F, 0.055F}, {0.4F, 0.086F, 0.08F}, {0.8F, 0.066F, 0.066F}, {1, 0.04F, 0.04F, -0.012F}}, kUnitY);
  dog.paint(kPale);
  dog.loft(head, {0, 0.695F, 0.42F}, {0, 0.688F, 0.575F},
           {{0, 0.05F, 0.046F}, {0.6F, 0.037F, 0.036F}, {1, 0.03F, 0.029F}}, kUnitY);
  dog.paint(kNose);
  dog.ellipsoid(head, {0, 0.706F, 0.568F}, {0.021F, 0.015F, 0.016F});
  for (const float side : {1.0F, -1.0F}) dog.ball(head, {0.04F * side, 0.749F, 0.447F}, 0.011F);
  return head;
}

void add_tail(FigureBuilder& dog, int hips) {
  const std::array<Vec3, 5> points = {
      {{0, 0.555F, -0.33F}, {0, 0.59F, -0.4F}, {0, 0.645F, -0.452F}, {0, 0.715F, -0.478F}, {0, 0.8F, -0.475F}}};
  int parent = hips;
  for (int i = 0; i < 4; ++i) {
    parent = dog.joint(text({"tail", i + 1}), parent, points[i], cone_limits(i == 0 ? 100 : 55, {-20, 20}));
    const float radius = 0.028F - (0.003F * static_cast<float>(i));
    dog.paint(kCoatJoint);
    dog.ball(parent, points[i], 0.8F * radius);
    dog.paint(i == 3 ? kPale : kCoat);
    dog.loft(parent, points[i], points[i + 1],
             {{0.08F, radius, radius},
              {0.5F, radius, radius},
              {0.95F, radius * (i == 3 ? 0.3F : 0.85F), radius * (i == 3 ? 0.3F : 0.85F)}},
             kUnitX);
  }
  dog.set_tail(parent, points[4]);
}

}  // namespace

Document make_quadruped() {
  FigureBuilder dog;
  const Limits back = axis_limits({-25, 25}, {-30, 30}, {-15, 15});
  const int hips = dog.joint("hips", -1, {0, 0.53F, -0.23F});
  dog[hips].translation_limits = Range3{Vec3::Constant(-1), Vec3::Constant(1)};
  const int spine = dog.joint("spine", hips, {0, 0.535F, -0.11F}, back);
  const int chest = dog.joint("chest", spine, {0, 0.53F, 0.04F}, back);
  dog.paint(kCoat);
  dog.loft(hips, {0, 0.52F, -0.35F}, {0, 0.52F, -0.11F},
           {{0, 0.055F, 0.055F}, {0.4F, 0.1F, 0.092F}, {1, 0.08F, 0.078F}}, kUnitY);
  dog.loft(chest, {0, 0.5F, -0.03F}, {0, 0.5F, 0.31F},
           {{0, 0.088F, 0.096F}, {0.4F, 0.115F, 0.135F, -0.02F}, {0.8F, 0.105F, 0.125F, -0.012F}, {1, 0.06F, 0.075F}},
           kUnitY);
  dog.paint(kCoatJoint);
  dog.ellipsoid(spine, {0, 0.512F, -0.07F}, {0.076F, 0.079F, 0.13F});
  const int head = add_dog_head(dog, chest);
  add_tail(dog, hips);
  for (const std::string side : {"left", "right"}) {
    dog.mirror(side == "right");
    add_legs(dog, side, hips, chest);
    const Vec3 tip(0.085F, 0.885F, 0.345F);
    const int ear = dog.joint(side + "Ear", head, {0.048F, 0.775F, 0.355F}, cone_limits(70, {-40, 40}));
    dog.set_tail(ear, tip);
    dog.paint(kCoatJoint);
    dog.loft(ear, dog.position(ear), tip, {{-0.15F, 0.028F, 0.014F}, {0.25F, 0.038F, 0.014F}, {1, 0.005F, 0.005F}});
  }
  return dog.finish(Dimensions::Three);
}

}  // namespace limber

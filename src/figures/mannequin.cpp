// An artist's wooden mannequin: 1.75 m tall, in VRM's T-pose, facing +Z with its left on +X.
#include "figures/builder.h"

namespace limber {
namespace {

constexpr std::uint32_t kWood = 0xE2BC8E;
constexpr std::uint32_t kDarkWood = 0xBE8F62;
constexpr std::uint32_t kEye = 0x7A5236;
constexpr float kShoulderHeight = 1.425F;

struct Trunk {
  int hips;
  int upper_chest;
};

void add_head(FigureBuilder& body, int upper_chest) {
  const int neck = body.bone("neck", upper_chest, {0, 1.48F, -0.015F});
  const int head = body.bone("head", neck, {0, 1.565F, -0.005F});
  body.set_tail(head, {0, 1.75F, -0.005F});
  body.paint(kDarkWood);
  body.loft(neck, {0, 1.45F, -0.02F}, {0, 1.6F, -0.002F},
            {{0, 0.056F, 0.052F}, {0.35F, 0.042F, 0.042F}, {1, 0.044F, 0.046F}});
  body.paint(kWood);
  body.loft(head, {0, 1.52F, 0}, {0, 1.756F, 0},
            {{0, 0.026F, 0.026F, 0.06F},
             {0.12F, 0.054F, 0.058F, 0.038F},
             {0.36F, 0.073F, 0.088F, 0.014F},
             {0.62F, 0.083F, 0.105F, 0},
             {0.86F, 0.074F, 0.093F, -0.003F},
             {1, 0.036F, 0.046F, -0.006F}});
  body.loft(head, {0, 1.592F, 0.099F}, {0, 1.662F, 0.093F},
            {{0, 0.016F, 0.021F}, {0.3F, 0.012F, 0.017F}, {1, 0.005F, 0.007F}});
  for (const float side : {1.0F, -1.0F}) {
    body.paint(kWood);
    body.ellipsoid(head, {0.076F * side, 1.63F, 0}, {0.009F, 0.024F, 0.015F});
    body.paint(kEye);
    body.ellipsoid(head, {0.031F * side, 1.644F, 0.0905F}, {0.0115F, 0.0062F, 0.008F});
  }
}

Trunk add_trunk(FigureBuilder& body) {
  const int hips = body.bone("hips", -1, {0, 0.98F, 0});
  const int spine = body.bone("spine", hips, {0, 1.07F, 0});
  const int chest = body.bone("chest", spine, {0, 1.19F, 0});
  const int upper_chest = body.bone("upperChest", chest, {0, 1.31F, -0.005F});
  body.paint(kWood);
  body.loft(hips, {0, 0.868F, 0}, {0, 1.085F, 0},
            {{0, 0.03F, 0.05F},
             {0.2F, 0.088F, 0.096F, -0.012F},
             {0.42F, 0.158F, 0.116F, -0.01F},
             {0.7F, 0.153F, 0.102F, -0.002F},
             {0.97F, 0.122F, 0.086F},
             {1, 0.11F, 0.078F}});
  // One ribcage, which the upper chest bends.
  body.loft(chest, {0, 1.15F, 0}, {0, 1.495F, 0},
            {{0, 0.104F, 0.078F, 0.004F},
             {0.04F, 0.119F, 0.089F, 0.004F},
             {0.3F, 0.13F, 0.103F, 0.006F},
             {0.55F, 0.153F, 0.124F, 0.011F},
             {0.76F, 0.168F, 0.1F, -0.004F},
             {0.87F, 0.152F, 0.076F, -0.014F},
             {0.93F, 0.098F, 0.062F, -0.019F},
             {1, 0.05F, 0.046F, -0.02F}});
  body.blend_upwards(upper_chest, 1.24F, 1.38F);
  body.paint(kDarkWood);
  body.ellipsoid(spine, {0, 1.118F, 0.002F}, {0.113F, 0.11F, 0.084F});
  add_head(body, upper_chest);
  return {hips, upper_chest};
}

/// Three joints from `base`, each bone a little shorter than the last.
void add_finger(FigureBuilder& body, int hand, const std::array<std::string, 3>& names, const Vec3& base,
                const Vec3& span, float radius) {
  constexpr std::array kStops = {0.0F, 0.43F, 0.73F, 1.0F};
  int parent = hand;
  for (int i = 0; i < 3; ++i) {
    const Vec3 from = base + span * kStops[i];
    parent = body.bone(names[i], parent, from);
    const float r = radius * (1 - (0.09F * static_cast<float>(i)));
    body.paint(kDarkWood);
    body.ball(parent, from, r * 0.95F);
    body.paint(kWood);
    body.loft(parent, from, base + span * kStops[i + 1],
              {{0.1F, r, r}, {0.5F, r * 1.04F, r * 1.04F}, {i < 2 ? 0.92F : 1, r * 0.9F, r * 0.9F}}, kUnitY);
  }
  body.set_tail(parent, base + span);
}

void add_hand(FigureBuilder& body, const std::string& side, int lower_arm, const Vec3& wrist) {
  const int hand = body.bone(side + "Hand", lower_arm, wrist);
  body.paint(kDarkWood);
  body.ball(hand, wrist, 0.024F);
  body.paint(kWood);
  body.loft(hand, wrist, wrist + Vec3(0.098F, 0, 0),
            {{0.12F, 0.028F, 0.018F}, {0.45F, 0.046F, 0.019F}, {0.9F, 0.045F, 0.013F}, {1, 0.042F, 0.011F}}, kUnitY);

  add_finger(body, hand, {side + "ThumbMetacarpal", side + "ThumbProximal", side + "ThumbDistal"},
             wrist + Vec3(0.028F, -0.008F, 0.026F), {0.066F, -0.012F, 0.066F}, 0.0115F);
  struct Finger {
    const char* name;
    Vec3 base;
    float length;
  };
  for (const Finger& finger :
       {Finger{"Index", {0.1F, 0, 0.031F}, 0.082F}, Finger{"Middle", {0.103F, 0, 0.01F}, 0.09F},
        Finger{"Ring", {0.1F, 0, -0.011F}, 0.083F}, Finger{"Little", {0.095F, 0, -0.031F}, 0.066F}}) {
    const std::string name = side + finger.name;
    add_finger(body, hand, {name + "Proximal", name + "Intermediate", name + "Distal"}, wrist + finger.base,
               {finger.length, 0, 0}, 0.0094F);
  }
  body.set_tail(hand, wrist + Vec3(0.103F, 0, 0));
}

void add_arm(FigureBuilder& body, const std::string& side, int upper_chest) {
  const Vec3 shoulder(0.185F, kShoulderHeight, -0.015F);
  const Vec3 elbow(0.465F, kShoulderHeight, -0.025F);  // a little behind the line, so that it knows its way to bend
  const Vec3 wrist(0.715F, kShoulderHeight, -0.015F);
  const int clavicle = body.bone(side + "Shoulder", upper_chest, {0.035F, kShoulderHeight, -0.015F});
  body[clavicle].stiffness = Vec3::Constant(0.4F);
  const int upper_arm = body.bone(side + "UpperArm", clavicle, shoulder);
  const int lower_arm = body.bone(side + "LowerArm", upper_arm, elbow);
  body.paint(kDarkWood);
  body.ball(upper_arm, shoulder, 0.05F);
  body.ball(lower_arm, elbow, 0.035F);
  body.paint(kWood);
  body.loft(upper_arm, shoulder, elbow,
            {{0.03F, 0.04F, 0.04F},
             {0.09F, 0.053F, 0.053F},
             {0.26F, 0.056F, 0.055F},
             {0.55F, 0.046F, 0.045F},
             {0.86F, 0.037F, 0.036F},
             {0.93F, 0.035F, 0.034F}});
  body.loft(lower_arm, elbow, wrist,
            {{0.07F, 0.034F, 0.035F},
             {0.28F, 0.043F, 0.045F},
             {0.7F, 0.028F, 0.032F},
             {0.9F, 0.022F, 0.027F},
             {0.95F, 0.022F, 0.026F}});
  add_hand(body, side, lower_arm, wrist);
}

void add_leg(FigureBuilder& body, const std::string& side, int hips) {
  const Vec3 hip(0.092F, 0.915F, 0);
  const Vec3 knee(0.092F, 0.5F, 0.008F);
  const Vec3 ankle(0.092F, 0.085F, -0.015F);
  const Vec3 ball_of_foot(0.092F, 0.022F, 0.115F);
  const int upper_leg = body.bone(side + "UpperLeg", hips, hip);
  const int lower_leg = body.bone(side + "LowerLeg", upper_leg, knee);
  const int foot = body.bone(side + "Foot", lower_leg, ankle);
  const int toes = body.bone(side + "Toes", foot, ball_of_foot);
  body.set_tail(toes, ball_of_foot + Vec3(0, 0, 0.07F));
  body.paint(kDarkWood);
  body.ball(upper_leg, hip, 0.068F);
  body.ball(lower_leg, knee, 0.049F);
  body.ball(foot, ankle, 0.033F);
  body.ellipsoid(toes, ball_of_foot, {0.038F, 0.018F, 0.018F});
  body.paint(kWood);
  body.loft(upper_leg, hip, knee,
            {{0.01F, 0.058F, 0.06F},
             {0.07F, 0.078F, 0.08F},
             {0.24F, 0.085F, 0.089F, 0.004F},
             {0.55F, 0.07F, 0.076F, 0.006F},
             {0.87F, 0.051F, 0.054F},
             {0.94F, 0.049F, 0.05F}});
  body.loft(lower_leg, knee, ankle,
            {{0.06F, 0.047F, 0.048F},
             {0.28F, 0.06F, 0.066F, -0.01F},
             {0.65F, 0.038F, 0.042F},
             {0.9F, 0.03F, 0.033F},
             {0.96F, 0.031F, 0.034F}});
  body.loft(foot, {0.092F, 0, -0.07F}, {0.092F, 0, 0.11F},
            {{0, 0.03F, 0.032F, 0.032F},
             {0.3F, 0.038F, 0.044F, 0.041F},
             {0.62F, 0.043F, 0.032F, 0.031F},
             {0.94F, 0.047F, 0.022F, 0.021F},
             {1, 0.045F, 0.021F, 0.021F}},
            kUnitY);
  body.loft(toes, {0.092F, 0, 0.12F}, {0.088F, 0, 0.188F},
            {{0, 0.045F, 0.02F, 0.02F}, {0.4F, 0.047F, 0.019F, 0.018F}, {1, 0.03F, 0.012F, 0.013F}}, kUnitY);
}

}  // namespace

Document make_mannequin() {
  FigureBuilder body;
  const Trunk trunk = add_trunk(body);
  body[trunk.hips].translation_limits = Range3{Vec3::Constant(-1), Vec3::Constant(1)};
  for (const std::string side : {"left", "right"}) {
    body.mirror(side == "right");
    add_arm(body, side, trunk.upper_chest);
    add_leg(body, side, trunk.hips);
  }
  return body.finish(Dimensions::Three);
}

}  // namespace limber

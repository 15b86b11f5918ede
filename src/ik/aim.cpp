#include "ik/aim.h"

#include "ik/bend.h"
#include "ik/swing.h"
#include "math/rotation.h"

namespace limber {
namespace {

/// The chain's bend normal in a link's unturned axes: a half turn about it keeps a flat chain in its plane.
Vec3 half_turn_axis(const Chain& chain, int link) {
  Vec3 normal = bend_normal(chain);
  for (int i = 1; i <= link; ++i) normal = chain.links[i].orientation().conjugate() * normal;
  return chain.links[link].turn * normal;
}

/// The part of a turn that the link's stiffness lets it make.
Quat yielded(const JointDofs& dofs, const Quat& change, Stiffness stiffness) {
  const Vec3 share = stiffness == Stiffness::Heeded ? dofs.looseness : dofs.looseness.cwiseSign().eval();
  return share == Vec3::Ones() ? change : from_rotation_vector(to_rotation_vector(change).cwiseProduct(share));
}

}  // namespace

Quat swing_limb(const Vec3& from, const Vec3& to, const Vec3& normal) {
  const float cosine = from.dot(to);
  const Vec3 sine = from.cross(to);
  if (cosine >= 0) return Quat(1 + cosine, sine.x(), sine.y(), sine.z()).normalized();  // |w| = 1
  const Vec3 up = direction_or(across(normal, from), any_across(from));
  return swing_behind(padded(from), padded(to), padded(up)).normalized();
}

void aim_link(Chain& chain, int link, const Vec3& from_turned, const Vec3& to_unturned, Stiffness stiffness) {
  const JointDofs& dofs = *chain.links[link].dofs;
  Quat& turn = chain.links[link].turn;
  const Vec3 from = turn * from_turned;
  Quat change;
  if (dofs.hinge >= 0) {
    const Vec3 axis = Vec3::Unit(dofs.hinge);
    change = arc(across(from, axis), across(to_unturned, axis), axis);
  } else {
    change = arc(from, to_unturned);
    if (change.w() == 0) change = arc(from, to_unturned, half_turn_axis(chain, link));
  }
  if (chain.is_stiff) change = yielded(dofs, change, stiffness);
  turn = change * turn;
  if (dofs.limited) turn = dofs.clamped(turn);
}

bool lay_out_of_reach(Chain& chain, const Vec3& target) {
  const float distance = target.norm();
  if (distance >= chain.length) {
    lay_bones(chain, [&](int, const Vec3&) { return target; });
    return true;
  }
  const auto longest = std::ranges::max_element(chain.links, {}, &Link::length);
  if (distance > (2 * longest->length) - chain.length) return false;
  const Vec3 outward = direction_or(target, chain.links[0].orientation() * chain.links[0].bone);
  lay_bones(chain, [&](int i, const Vec3&) { return &chain.links[i] == &*longest ? outward : Vec3(-outward); });
  return true;
}

void aim_limb(Chain& chain, const ChainGoal& goal, const Vec3& normal_turned, const Vec3& unbent_end) {
  Link& first = chain.links[0];
  const Quat start = first.orientation();
  const Vec3 end = chain.end();
  if (first.dofs->hinge >= 0) {
    aim_link(chain, 0, start.conjugate() * end, first.base.conjugate() * goal.target);
    return;
  }

  const Vec3 normal = start * normal_turned;
  const auto bone = [&]() -> Vec3 { return start * first.bone; };
  const float tiny = 1e-6F * chain.length;
  // A limb folded flat ends on its root; this is the direction that it came from.
  const Vec3 from = end.norm() > tiny ? end.normalized() : direction_or(normal.cross(bone()), any_across(normal));
  const Vec3 to = goal.target.norm() > tiny ? goal.target.normalized() : from;
  // Swinging from where the limb pointed before it was bent keeps the singular directions the same at any distance.
  const Vec3 home = unbent_end.norm() > 0.1F * chain.length ? unbent_end.normalized() : from;
  Quat swing = goal.pole ? swing_limb(from, to, normal) : swing_limb(home, to, normal) * arc(from, home, normal);
  if (goal.neutral_direction && !goal.pole) {
    // By way of the neutral direction, the only singular one is its opposite, where a body's limb cannot point.
    const Vec3& neutral = *goal.neutral_direction;
    swing = arc(neutral, to) * arc(home, neutral) * arc(from, home, normal);
  }

  if (goal.pole) {
    Vec3 bulge = from.cross(normal);
    if (count(chain.links) == 2) bulge = across(bone(), from) + bulge * (1e-3F * chain.length);
    const Vec3 wanted = across(*goal.pole, to);
    if (wanted.norm() > 1e-6F * goal.pole->norm()) swing = arc(swing * bulge, wanted, to) * swing;
    swing = arc(swing * from, to) * swing;  // a pole close to the axis leaves rounding error in the aim
  }
  if (goal.twist != 0) swing = rotation_about(to, goal.twist) * swing;
  const Quat turn = first.base.conjugate() * swing * start;
  first.turn =
      chain.is_stiff ? yielded(*first.dofs, turn * first.turn.conjugate(), Stiffness::OnlyIfRigid) * first.turn : turn;
  if (first.dofs->limited) first.turn = first.dofs->clamped(first.turn);
}

}  // namespace limber

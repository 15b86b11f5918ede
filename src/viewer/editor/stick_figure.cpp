#include "viewer/editor/stick_figure.h"

namespace limber::viewer {
namespace {

/// As a share of the shape's longer side.
constexpr float kShortestLeg = 0.07F;
// These are shares of the shape's height.
constexpr float kHighestFoot = 0.25F;
constexpr float kShortestArm = 0.1F;
constexpr float kNarrowestHips = 0.015F;
constexpr float kUsualHips = 0.45F;

class StickFitter {
 public:
  explicit StickFitter(const Silhouette& shape)
      : shape_(shape),
        middle_x_(shape.centroid().x()),
        floor_(shape.bounds().min().y()),
        height_(std::max(shape.bounds().sizes().y(), 0.1F * shape.bounds().sizes().x())),
        // A raised hand may be higher than the head, but is off to one side.
        crown_(shape.best_cell([&](int cell) { return at(cell).y() - std::abs(at(cell).x() - middle_x_); })),
        to_crown_(shape.routes_to({&crown_, 1}, Silhouette::Way::AlongMiddle)) {}

  StickFigure fit() {
    if (!follow_legs()) hang_legs();
    const Vec2 between = (figure_.legs[0][0] + figure_.legs[1][0]) / 2;
    const Vec2 hips = between + Vec2(0, 0.04F * height_);
    const int pelvis = best_joined([&](int cell) { return -(at(cell) - hips).norm(); });
    spine_ = to_crown_.path_from(pelvis);
    body_.insert(body_.end(), spine_.begin(), spine_.end());
    const Silhouette::Routes to_body = shape_.routes_to(body_, Silhouette::Way::Shortest);
    for (int side = 0; side < 2; ++side) {
      if (!follow_arm(side, to_body)) hang_arm(side);
    }
    place_trunk(hips);
    return figure_;
  }

 private:
  Vec2 at(int cell) const { return shape_.centre_of(cell); }
  static float outwards(int side) { return side == 0 ? 1 : -1; }

  /// Among the cells that are in one piece with the head.
  template <class Score>
  int best_joined(Score score) const {
    return shape_.best_cell([&](int cell) { return to_crown_.costs[cell] < kInfinity ? score(cell) : -kInfinity; });
  }

  /// The point that is this share of the way along a path.
  Vec2 along(std::span<const int> path, float share) const {
    return at(path[std::lround(share * static_cast<float>(path.size() - 1))]);
  }

  /// The index of the first cell that is at least this high, or else of the last.
  int first_above(std::span<const int> path, float y) const {
    int index = 0;
    while (index + 1 < count(path) && at(path[index]).y() < y) ++index;
    return index;
  }

  /// The index of the cell at the top of the foot, in a path from the toes to the hip.
  int ankle_in(std::span<const int> leg) const {
    float sole = kInfinity;
    float thickness = 0;
    for (const int cell : leg.first(1 + (leg.size() / 4))) {
      sole = std::min(sole, at(cell).y() - shape_.depth(cell));
      thickness = std::max(thickness, 2 * shape_.depth(cell));
    }
    const float length = at(leg.back()).y() - sole;
    return first_above(leg, sole + std::clamp(0.85F * thickness, 0.08F * length, 0.3F * length));
  }

  bool follow_legs() {
    const Silhouette::Routes from_head = shape_.routes_to({&crown_, 1}, Silhouette::Way::Shortest);
    const auto is_low = [&](int cell) { return at(cell).y() < floor_ + (kHighestFoot * height_); };
    const int first = best_joined([&](int cell) { return is_low(cell) ? from_head.costs[cell] : -kInfinity; });
    if (first < 0) return false;
    const Silhouette::Routes from_first = shape_.routes_to({&first, 1}, Silhouette::Way::Shortest);
    const int second = best_joined(
        [&](int cell) { return is_low(cell) ? from_head.costs[cell] + from_first.costs[cell] : -kInfinity; });
    // The shortest way from foot to foot is drawn tight over the crotch.
    float crotch = floor_;
    for (const int cell : from_first.path_from(second)) crotch = std::max(crotch, at(cell).y());
    const float shortest = kShortestLeg * shape_.bounds().sizes().maxCoeff();
    if (crotch < std::max(at(first).y(), at(second).y()) + shortest) return false;

    for (int side = 0; side < 2; ++side) {
      const int toe = (at(first).x() > at(second).x()) == (side == 0) ? first : second;
      std::vector<int> leg = to_crown_.path_from(toe);
      leg.resize(first_above(leg, crotch + (0.015F * height_)) + 1);
      const int ankle = ankle_in(leg);
      figure_.legs[side] = {at(leg.back()), along(std::span(leg).subspan(ankle), 0.5F), at(leg[ankle]),
                            along(leg, 0.03F)};
      body_.insert(body_.end(), leg.begin(), leg.end());
    }
    // A stick figure's legs meet, but a humanoid's hips have to be apart, to show which way it faces.
    Vec2& left = figure_.legs[0][0];
    Vec2& right = figure_.legs[1][0];
    const float lack = std::max((kNarrowestHips * height_) - (left.x() - right.x()), 0.0F);
    left.x() += lack / 2;
    right.x() -= lack / 2;
    return true;
  }

  void hang_legs() {
    const Vec2 hips(middle_x_, floor_ + (kUsualHips * height_));
    const int middle = best_joined([&](int cell) { return -(at(cell) - hips).norm(); });
    const float apart = std::max(0.5F * shape_.depth(middle), 0.02F * height_);
    for (int side = 0; side < 2; ++side) {
      const auto point = [&](float out, float up) -> Vec2 {
        return {hips.x() + (outwards(side) * apart * out), floor_ + (up * height_)};
      };
      figure_.legs[side] = {point(1, kUsualHips), point(1.05F, 0.26F), point(1, 0.07F), point(1.4F, 0.015F)};
    }
    body_ = to_crown_.path_from(best_joined([&](int cell) { return -(at(cell) - Vec2(middle_x_, floor_)).norm(); }));
  }

  bool is_in_trunk(int cell) const {
    return std::ranges::any_of(spine_, [&](int core) { return (at(cell) - at(core)).norm() <= shape_.depth(core); });
  }

  bool follow_arm(int side, const Silhouette::Routes& to_body) {
    const auto length_from = [&](int cell) {
      const int root = to_body.path_from(cell).back();
      const bool is_on_side = (at(cell).x() - at(root).x()) * outwards(side) > 0;
      return is_on_side ? to_body.costs[cell] - shape_.depth(root) : -kInfinity;
    };
    // Only a cell on the outline can be a fingertip, and there are far fewer of those.
    const float shallow = 0.012F * shape_.bounds().sizes().maxCoeff();
    const int tip =
        best_joined([&](int cell) { return shape_.depth(cell) < shallow ? length_from(cell) : -kInfinity; });
    if (tip < 0 || length_from(tip) < kShortestArm * height_) return false;
    std::vector<int> arm = to_crown_.path_from(tip);
    int shoulder = 0;
    while (shoulder + 1 < count(arm) && !is_in_trunk(arm[shoulder])) ++shoulder;
    arm.resize(shoulder + 1);
    figure_.arms[side] = {at(arm.back()), along(arm, 0.62F), along(arm, 0.25F), along(arm, 0.03F)};
    return true;
  }

  void hang_arm(int side) {
    const int chest = spine_[2 * spine_.size() / 5];
    const float width = std::max(shape_.depth(chest), 0.03F * height_);
    const auto point = [&](float out, float down) -> Vec2 {
      return at(chest) + Vec2(outwards(side) * width * out, -down * height_);
    };
    figure_.arms[side] = {point(0.75F, 0), point(0.85F, 0.14F), point(0.9F, 0.26F), point(0.9F, 0.33F)};
  }

  void place_trunk(const Vec2& hips) {
    const Vec2 shoulders = (figure_.arms[0][0] + figure_.arms[1][0]) / 2;
    // A shape that lies flat has no room for a head, and still has to stand.
    const float crown = std::max(at(crown_).y(), hips.y() + (0.15F * height_));
    const float top = std::min(std::max(shoulders.y(), hips.y() + (0.1F * height_)), (hips.y() + (4 * crown)) / 5);
    // The neck is the place above the shoulders that is narrowest beside the head above it.
    const std::span<const int> upper = std::span(spine_).subspan(first_above(spine_, top));
    float neck = top + (0.25F * (crown - top));
    float least_share = 0.85F;
    float widest = 0;
    for (int i = count(upper) - 1; i >= 0; --i) {
      widest = std::max(widest, shape_.depth(upper[i]));
      const float share = shape_.depth(upper[i]) / widest;
      if (share < least_share) least_share = share, neck = at(upper[i]).y();
    }
    const auto on_spine = [&](float y) -> Vec2 { return {at(spine_[first_above(spine_, y)]).x(), y}; };
    const float step = 0.12F * (crown - neck);
    const Vec2 base = on_spine(std::max(neck - step, (top + neck) / 2));
    const Vec2 head = on_spine(neck + step);
    const Vec2 face = on_spine((neck + crown) / 2);
    figure_.trunk = {hips,
                     hips + (base - hips) * 0.28F,
                     hips + (base - hips) * 0.6F,
                     base,
                     head,
                     {face.x() + (0.5F * (face.x() - head.x())), crown - step}};
  }

  const Silhouette& shape_;
  float middle_x_;
  float floor_;
  float height_;
  int crown_;
  Silhouette::Routes to_crown_;
  /// From the pelvis to the crown.
  std::vector<int> spine_;
  /// The spine and the legs.
  std::vector<int> body_;
  StickFigure figure_;
};

}  // namespace

StickFigure fit_stick_figure(const Silhouette& shape) { return StickFitter(shape).fit(); }

}  // namespace limber::viewer

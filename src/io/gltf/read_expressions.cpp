#include "io/gltf/read_expressions.h"

#include "base/capacity.h"
#include "base/error.h"
#include "io/gltf/read_material.h"
#include "io/gltf/read_morphs.h"
#include "io/gltf/vrm.h"

namespace limber {
namespace {

struct ExpressionPreset {
  const char* name;
  /// Null if VRM 0.x has none.
  const char* old_name;
  ExpressionGroup group = ExpressionGroup::None;
};

constexpr std::array<ExpressionPreset, 18> kExpressionPresets = {{
    {"happy", "joy"},
    {"angry", "angry"},
    {"sad", "sorrow"},
    {"relaxed", "fun"},
    {"surprised", nullptr},
    {"neutral", "neutral"},
    {"blink", "blink", ExpressionGroup::Blink},
    {"blinkLeft", "blink_l", ExpressionGroup::Blink},
    {"blinkRight", "blink_r", ExpressionGroup::Blink},
    {"aa", "a", ExpressionGroup::Mouth},
    {"ih", "i", ExpressionGroup::Mouth},
    {"ou", "u", ExpressionGroup::Mouth},
    {"ee", "e", ExpressionGroup::Mouth},
    {"oh", "o", ExpressionGroup::Mouth},
    {"lookUp", "lookup", ExpressionGroup::LookAt},
    {"lookDown", "lookdown", ExpressionGroup::LookAt},
    {"lookLeft", "lookleft", ExpressionGroup::LookAt},
    {"lookRight", "lookright", ExpressionGroup::LookAt},
}};

class ExpressionReader {
 public:
  ExpressionReader(const Field& root, Face& targets) : root_(root), targets_(targets) {}

  Face read() {
    if (const Field vrm = root_.extension("VRMC_vrm")) {
      for (const ExpressionPreset& preset : kExpressionPresets)
        add(preset.name, vrm["expressions"]["preset"][preset.name]);
      const Field custom = vrm["expressions"]["custom"];
      for (const std::string& name : custom.keys()) add(name, custom[name.c_str()]);
    } else {
      for (const Field& group : root_.extension("VRM")["blendShapeMaster"]["blendShapeGroups"].items()) {
        std::string_view name = group["name"].string();
        for (const ExpressionPreset& preset : kExpressionPresets) {
          if (preset.old_name != nullptr && group["presetName"].string() == preset.old_name) name = preset.name;
        }
        add(std::string(name), group);
      }
    }
    return std::move(face_);
  }

 private:
  /// Reads the fields of both versions, as neither has the other's.
  void add(const std::string& name, const Field& source) {
    if (!source || name.empty() || seen_[name]++ > 0) return;
    if (face_.morphs.size() == capacity::kMorphs)
      fail(ErrorCode::TooLarge, {"it has more than ", capacity::kMorphs, " expressions"});
    face_.morphs.push_back({name});
    Expression& expression = face_.expressions.emplace_back();
    expression.is_binary = source["isBinary"].flag_or(false);
    for (const ExpressionPreset& preset : kExpressionPresets) {
      if (name == preset.name) expression.group = preset.group;
    }
    auto* how = expression.overrides.data();
    for (const char* key : {"overrideBlink", "overrideLookAt", "overrideMouth"}) {
      if (source[key].string() == "block") *how = ExpressionOverride::Block;
      if (source[key].string() == "blend") *how = ExpressionOverride::Blend;
      ++how;
    }
    for (const Field& bind : source["morphTargetBinds"].items())
      bind_target(bind["node"].number_or(-1), bind, bind["weight"].real_or(1));
    for (const Field& bind : source["materialColorBinds"].items()) {
      if (bind["type"].string() == "color") bind_color(bind["material"].number_or(-1), bind["targetValue"]);
    }
    for (const Field& bind : source["textureTransformBinds"].items())
      bind_uvs(bind["material"].number_or(-1), uv_transform_in(bind));
    for (const Field& bind : source["binds"].items()) add_old_bind(bind);
    for (const Field& value : source["materialValues"].items()) add_old_material_value(value);
  }

  /// VRM 0.x binds a mesh wherever it is shown, by a percentage.
  void add_old_bind(const Field& bind) {
    for (int m = 0; m < count(targets_.morphs); m = morphs_of_node(targets_, targets_.morphs[m].node).second) {
      const int node = targets_.morphs[m].node;
      count_bind();
      if (root_["nodes"].at(node)["mesh"].number() == bind["mesh"].number_or(-1))
        bind_target(node, bind, bind["weight"].real_or(100) / 100);
    }
  }

  /// VRM 0.x names a material, and has Unity's V, which runs up.
  void add_old_material_value(const Field& value) {
    const std::string_view property = value["propertyName"].string();
    for (int m = 0; m < root_["materials"].size(); ++m) {
      count_bind();
      if (root_["materials"].at(m)["name"].string() != value["materialName"].string()) continue;
      if (property == "_Color") bind_color(m, value["targetValue"]);
      if (property != "_MainTex_ST") continue;
      Vec4 transform(1, 1, 0, 0);
      value["targetValue"].read({transform.data(), 4});
      transform[3] = 1 - transform[3] - transform[1];
      bind_uvs(m, transform);
    }
  }

  void count_bind() {
    if (++binds_ > capacity::kMorphParts)
      fail(ErrorCode::TooLarge, {"it has more than ", capacity::kMorphParts, " binds"});
  }

  // Exporters leave binds to what they have removed, which these three pass over.
  void bind_target(double node, const Field& bind, float weight) {
    count_bind();
    if (node < 0 || node >= root_["nodes"].size()) return;
    const auto [first, end] = morphs_of_node(targets_, static_cast<int>(node));
    const double target = bind["index"].number_or(-1);
    if (target < 0 || target >= end - first) return;
    const int morph = first + static_cast<int>(target);
    face_.expressions.back().morph_binds.push_back({morph, weight});
    targets_.morphs[morph].rest_weight = 0;  // A VRM's players clear every target that is bound.
  }

  void bind_color(double material, const Field& target) {
    if (material < 0 || material >= root_["materials"].size()) return;
    MaterialBind bind{static_cast<int>(material)};
    Vec4 base = Vec4::Ones();
    root_["materials"].at(bind.material)["pbrMetallicRoughness"]["baseColorFactor"].read({base.data(), 4});
    for (int k = 0; k < std::min(target.size(), 4); ++k) bind.color[k] = target.at(k).real_or(0) - base[k];
    face_.expressions.back().material_binds.push_back(bind);
  }

  /// A geometry's UVs have its material's own transform in them, so the change is measured from that.
  void bind_uvs(double material, const Vec4& target) {
    if (material < 0 || material >= root_["materials"].size()) return;
    MaterialBind bind{static_cast<int>(material)};
    const Vec4 base =
        uv_transform_in(color_texture_of(root_["materials"].at(bind.material)).extension("KHR_texture_transform"));
    for (int k = 0; k < 2; ++k) {
      bind.uv_transform[k] = base[k] == 0 ? 0 : (target[k] / base[k]) - 1;
      bind.uv_transform[k + 2] = target[k + 2] - (base[k + 2] * (1 + bind.uv_transform[k]));
    }
    face_.expressions.back().material_binds.push_back(bind);
  }

  static Vec4 uv_transform_in(const Field& owner) {
    Vec4 transform(1, 1, 0, 0);
    owner["scale"].read({transform.data(), 2});
    owner["offset"].read({transform.data() + 2, 2});
    return transform;
  }

  const Field& root_;
  Face& targets_;
  Face face_;
  std::map<std::string, int> seen_;
  size_t binds_ = 0;
};

Quat world_rotation_of_node(const Field& root, const NodeTree& tree, int node) {
  Quat rotation = Quat::Identity();
  for (; node >= 0; node = tree.parents[node]) rotation = transform_of_node(root["nodes"].at(node)).rotation * rotation;
  return rotation;
}

}  // namespace

void read_expressions(const Field& root, Face& face) {
  Face whole = ExpressionReader(root, face).read();
  for (Expression& expression : whole.expressions) {
    for (MorphBind& bind : expression.morph_binds) bind.morph += count(whole.expressions);
  }
  for (const Morph& target : face.morphs) whole.morphs.push_back(target);
  face = std::move(whole);
}

std::optional<LookAt> read_look_at(const Field& root, const NodeTree& tree) {
  const bool is_old = !root.extension("VRMC_vrm");
  const Field source = is_old ? root.extension("VRM")["firstPerson"] : root.extension("VRMC_vrm")["lookAt"];
  if (!source) return std::nullopt;
  const std::vector<std::string> bones = vrm_bone_names(root);
  const auto node_of = [&](const char* bone) {
    const auto found = std::ranges::find(bones, bone);
    const auto node = static_cast<int>(found - bones.begin());
    return found == bones.end() || tree.joints[node] < 0 ? -1 : node;
  };
  const int head = node_of("head");
  if (head < 0) return std::nullopt;

  const Quat to_face = upright_of_vrm(root);
  LookAt look{
      .head = tree.joints[head],
      .head_to_face = to_face * world_rotation_of_node(root, tree, head),
      .origin_head = {0, 0.06F, 0},
      .uses_expressions = source["type"].string() == "expression" || source["lookAtTypeName"].string() == "BlendShape"};
  source["offsetFromHeadBone"].read(look.origin_head);
  if (const Field offset = source["firstPersonBoneOffset"])
    look.origin_head = {offset["x"].real_or(0), offset["y"].real_or(0.06F), -offset["z"].real_or(0)};
  for (const int side : {0, 1}) {
    const int eye = node_of(side == 0 ? "leftEye" : "rightEye");
    if (eye < 0) continue;
    look.eyes[side] = {tree.joints[eye], to_face * world_rotation_of_node(root, tree, tree.parents[eye]),
                       transform_of_node(root["nodes"].at(eye)).rotation};
  }
  const auto range_map = [&](const char* way) {
    const std::string key = text({is_old ? "lookAt" : "rangeMap", way});
    const Field map = source[key.c_str()];
    return RangeMap{std::max(map[is_old ? "xRange" : "inputMaxValue"].real_or(90), 0.01F),
                    map[is_old ? "yRange" : "outputScale"].real_or(look.uses_expressions ? 1 : 10)};
  };
  look.inner = range_map("HorizontalInner");
  look.outer = range_map("HorizontalOuter");
  look.down = range_map("VerticalDown");
  look.up = range_map("VerticalUp");
  return look;
}

}  // namespace limber

#include "humanoid/name_clues.h"

#include <algorithm>
#include <array>
#include <map>

#include "base/count.h"
#include "rig/names.h"

namespace limber {
namespace {

/// Two words in a row count as one: "upperarm" is also "UpperArm" and "upper_arm".
struct Vocabulary {
  const char* english;
  /// Found anywhere in a name. Of two that overlap, the longer counts.
  const char* japanese;
  NameClue clue;
};

constexpr std::array kVocabulary = {
    Vocabulary{"arm midarm", "", {.role = BoneRole::Arm}},
    Vocabulary{"leg midleg legmid middleleg", "", {.role = BoneRole::Leg}},
    Vocabulary{"spine chest torso abdomen waist lowerback upperback thorax", "上半身", {.role = BoneRole::Spine}},
    Vocabulary{"hips hip pelvis buttock", "下半身 腰", {.role = BoneRole::Hips}},
    Vocabulary{"neck", "首", {.role = BoneRole::Neck}},
    Vocabulary{"head skull", "頭", {.role = BoneRole::Head}},
    Vocabulary{"shoulder shldr", "", {.role = BoneRole::Shoulder}},
    Vocabulary{"collar clavicle clav collarbone scapula", "肩", {.role = BoneRole::Collar}},
    Vocabulary{"upperarm uparm armupper armup humerus bicep", "腕 上腕", {.role = BoneRole::UpperArm}},
    Vocabulary{"forearm lowerarm lowarm loarm armlower armlow elbow radius ulna",
               "ひじ 肘 前腕",
               {.role = BoneRole::LowerArm}},
    Vocabulary{"wrist", "", {.role = BoneRole::Wrist}},
    Vocabulary{"hand fist", "手首 手", {.role = BoneRole::Hand}},
    Vocabulary{"palm metacarpal carpal inhand", "", {.role = BoneRole::Palm}},
    Vocabulary{"finger fingers digit", "指", {.role = BoneRole::Finger}},
    Vocabulary{"thumb", "親指", {.role = BoneRole::Finger, .finger = 0}},
    Vocabulary{"index", "人指 人差指 人差し指", {.role = BoneRole::Finger, .finger = 1}},
    Vocabulary{"middle mid", "中指", {.role = BoneRole::Finger, .finger = 2}},
    Vocabulary{"ring", "薬指", {.role = BoneRole::Finger, .finger = 3}},
    Vocabulary{"pinky pinkie little small", "小指", {.role = BoneRole::Finger, .finger = 4}},
    Vocabulary{"upperleg upleg legupper legup thigh femur", "足 太もも", {.role = BoneRole::UpperLeg}},
    Vocabulary{"lowerleg lowleg loleg leglower leglow shin calf knee tibia", "ひざ 膝", {.role = BoneRole::LowerLeg}},
    Vocabulary{"foot ankle feet paw hoof", "足首", {.role = BoneRole::Foot}},
    Vocabulary{"toe toes toebase ball forefoot", "つま先 爪先 足先", {.role = BoneRole::Toes}},
    Vocabulary{"jaw", "あご 顎", {.role = BoneRole::Jaw}},
    Vocabulary{"eye eyeball faceeye", "目", {.role = BoneRole::Eye}},
    Vocabulary{"tail", "尻尾 しっぽ 尾", {.role = BoneRole::Tail}},
    Vocabulary{"hair ponytail twintail pigtail ahoge braid bang bangs ear ears horn antler antenna whisker wing wings "
               "feather fin tentacle skirt dress coat cape cloak cloth sleeve ribbon scarf belt strap hat hood armor "
               "armour pad breast bust face facial nose mouth lip lid eyelid brow eyebrow eyelash cheek chin tongue "
               "teeth upperjaw prop weapon sword shield gun item socket slot handslot attach attachment holder",
               "髪 アホ毛 ツインテ ポニテ テール もみあげ 耳 角 羽 翼 スカート 袖 裾 リボン ネクタイ マント 帽子 胸 乳 "
               "眉 舌 両目",
               {.role = BoneRole::Appendage}},
    Vocabulary{"twist roll share helper corrective bulge jiggle aim",
               "捩 キャンセル 肩P 肩C 補助 ダミー",
               {.is_helper = true}},
    Vocabulary{"ik fk pole target control ctrl ctl mch effector tweak vis", "ＩＫ", {.is_control = true}},
    Vocabulary{"end tip nub leaf top heel", "先", {.is_marker = true}},
    Vocabulary{"def", "", {.is_deforming = true}},
};

using Dictionary = std::map<std::string_view, const NameClue*>;

Dictionary dictionary_of(const char* Vocabulary::* language) {
  Dictionary words;
  for (const Vocabulary& entry : kVocabulary) {
    for (std::string_view rest = entry.*language; !rest.empty();) {
      const std::string_view word = rest.substr(0, rest.find(' '));
      words[word] = &entry.clue;
      rest.remove_prefix(std::min(word.size() + 1, rest.size()));
    }
  }
  return words;
}

/// Adds what a word says to the clue. Returns whether the word is known.
bool look_up(const Dictionary& dictionary, std::string_view word, NameClue& clue) {
  const auto found = dictionary.find(word);
  if (found == dictionary.end()) return false;
  const NameClue& said = *found->second;
  clue.role = std::max(clue.role, said.role);
  clue.finger = std::max(clue.finger, said.finger);
  clue.is_helper |= said.is_helper;
  clue.is_control |= said.is_control;
  clue.is_marker |= said.is_marker;
  clue.is_deforming |= said.is_deforming;
  return true;
}

void add_to_stem(std::string_view word, NameClue& clue) {
  clue.stem = (31 * clue.stem) + static_cast<std::uint32_t>(std::hash<std::string_view>()(word));
}

void read_japanese(std::string_view name, NameClue& clue) {
  static const Dictionary dictionary = dictionary_of(&Vocabulary::japanese);
  constexpr size_t kLongestWordBytes = 15;
  while (!name.empty()) {
    if (name.starts_with("左")) clue.side = 1;
    if (name.starts_with("右")) clue.side = -1;
    size_t size = name[0] >= '\xE3' && name[0] <= '\xEF' ? std::min(name.size(), kLongestWordBytes) : 0;
    while (size > 0 && !look_up(dictionary, name.substr(0, size), clue)) --size;
    if (size > 0) add_to_stem(name.substr(0, size), clue);
    name.remove_prefix(std::max<size_t>(size, 1));
  }
}

/// Takes the words for a side out of a name's, also where they are joined to the next, as in "lfemur".
void take_side(const Dictionary& dictionary, std::vector<std::string>& words, NameClue& clue) {
  constexpr std::array<std::string_view, 7> kSideSpellings = {"left", "right", "lt", "rt", "lf", "l", "r"};
  size_t longest = 0;
  for (std::string& word : words) {
    for (const std::string_view side : kSideSpellings) {
      if (!word.starts_with(side)) continue;
      const std::string_view rest = std::string_view(word).substr(side.size());
      if (!rest.empty() && (!dictionary.contains(rest) || dictionary.contains(word) || word == "rear")) continue;
      if (side.size() >= longest) clue.side = side[0] == 'l' ? 1 : -1;
      longest = std::max(longest, side.size());
      word.erase(0, side.size());
      break;
    }
  }
  std::erase(words, "");
}

}  // namespace

NameClue clue_in(std::string_view name) {
  static const Dictionary dictionary = dictionary_of(&Vocabulary::english);
  constexpr size_t kLongestName = 128;
  // A namespace, as in "Swordsman:LeftArm", is the character's name.
  name = name.substr(name.find_last_of(":|") + 1, kLongestName);
  NameClue clue;
  read_japanese(name, clue);
  std::vector<std::string> words = words_of(name);
  take_side(dictionary, words, clue);
  for (int w = 0; w < count(words); ++w) {
    add_to_stem(words[w], clue);
    if (w + 1 < count(words) && look_up(dictionary, words[w] + words[w + 1], clue)) {
      add_to_stem(words[++w], clue);
    } else if (!look_up(dictionary, words[w], clue)) {
      clue.is_helper |= words[w].ends_with("twist");
    }
  }
  return clue;
}

}  // namespace limber

#pragma once

#include "posing/presets.h"

namespace limber::viewer {

/// One of the user's own poses. The page owns the list, and this is a copy to show.
struct SavedPose {
  HumanoidPose pose;
  std::string name;
  float lift = 0;
};

/// What the library of poses remembers.
struct LibraryUi {
  /// The shelves are the original presets, then each of kPresetGroups, then the user's own.
  static constexpr int kSavedShelf = static_cast<int>(kPresetGroups.size()) + 1;

  void show_saved() {
    shelf = kSavedShelf;
    search.clear();
  }

  std::vector<SavedPose> saved;
  /// While there is one, every shelf is searched.
  std::string search;
  int shelf = 0;
};

}  // namespace limber::viewer

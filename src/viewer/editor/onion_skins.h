#pragma once

#include "camera/view.h"
#include "viewer/editor/subject.h"

namespace limber::viewer {

class Editor;

/// The figures at a neighbouring key, to be drawn faintly behind them.
struct OnionSkin {
  /// What the subject borrows.
  std::unique_ptr<Scene> scene;
  Subject subject;
  /// The editor's, with this pose between its clipping planes.
  View view;
  bool is_earlier;
};

/// At the keys before and after the playhead: those of what is picked if it has any, or else anyone's. There are none
/// unless they are switched on and the timeline is open, nor in playback or during a bake.
std::vector<OnionSkin> onion_skins(Editor& editor);

}  // namespace limber::viewer

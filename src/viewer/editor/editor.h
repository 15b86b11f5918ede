#pragma once

#include <map>

#include "camera/framing.h"
#include "posing/edit_session.h"
#include "viewer/editor/baker.h"
#include "viewer/editor/chain_tool.h"
#include "viewer/editor/messages.h"
#include "viewer/editor/playback.h"
#include "viewer/editor/rigging_state.h"
#include "viewer/editor/selection.h"
#include "viewer/editor/timeline.h"

namespace limber::viewer {

enum class Tool : std::uint8_t { AutoIk, Rotate, Chain, Pin, Place, Body, Draw, Map, Rig };

/// For the page: a DOM event ("select", "input", "change"), or a request for what only the DOM can do.
struct Event {
  std::string type;
  std::string detail;
};

/// A drag, as it can be given to another scene.
struct DragRecord {
  DragOptions options;
  std::vector<Vec3> points_world;
};

/// Joins the parts of one viewer's work, an EditSession, a Selection, a Framing and a Timeline, and keeps them in step.
/// It tells the page and the user what happens.
class Editor {
 public:
  explicit Editor(Document document);

  Scene& scene() { return session_.scene(); }
  const Scene& scene() const { return session_.scene(); }
  const RigGuide& guide() const { return session_.guide(); }
  const History& history() const { return session_.history(); }
  float floor_height() const { return session_.floor_height(); }
  const Selection& selection() const { return selection_; }
  const Framing& framing() const { return framing_; }
  /// Catches up with changes made to the scene from outside. Call before anything else in a frame or an event.
  void sync();

  /// As EditSession's. If the change throws, the user is told and these return false.
  bool edit(const std::function<void(Scene&)>& change);
  bool drag(const std::function<void(Scene&)>& step);
  void commit();
  void cancel();
  /// One whole undo step.
  bool edit_once(const std::function<void(Scene&)>& change);
  /// The same, for a change to the figures or their skeletons. The camera and the floor stay as they are seen.
  bool restructure(const std::function<void(Document&)>& change);
  void undo();
  void redo();

  /// Shows another document: as an undo step, or as a fresh start.
  void open(Document document, bool can_be_undone);
  /// Puts a file's model on the bare figures that have its skeleton. Returns whether there were any.
  bool dress(const Document& file, bool can_be_undone);
  /// Keeps the pose. Only a default figure that nobody has touched gives way to the other mode's.
  void set_dimensions(Dimensions dimensions);
  void open_default_figure(Dimensions dimensions);

  Camera camera() const { return framing_.camera(scene()); }
  /// For the user's moves. While the camera is locked, it only says so.
  void move_camera(const Camera& camera);
  /// A viewer that is read only could not unlock it.
  bool is_camera_locked() const { return scene().document().reference.locks_camera && !is_read_only; }
  View view() const { return framing_.view(scene()); }
  void set_viewport(const Viewport& viewport) { framing_.set_viewport(scene(), viewport); }
  /// Frames the figures and the active clip afresh, for as long as the scene has no camera of its own.
  void reframe();
  /// With the camera and the floor that are on screen, so that a link gives the same picture.
  Document document_as_seen() const;

  Tool tool() const { return tool_; }
  void set_tool(Tool tool);
  ChainTool& chain_tool() { return chain_tool_; }
  const ChainTool& chain_tool() const { return chain_tool_; }

  /// As Selection's.
  void pick_joint(int joint, bool adds = false);
  void pick_handle(int id) { selection_.pick_handle(id); }
  void pick_figure(int figure);
  void pick_prop(int id);
  /// Null if none is. Any edit may end the pointer's life.
  const Prop* picked_prop() const;
  /// Null unless the picked figure is a humanoid.
  const Humanoid* picked_body() const;

  void emit(std::string type, std::string detail = "");
  std::vector<Event> take_events() { return std::exchange(events_, {}); }

  /// Shown until the user dismisses it or starts something else, or it is no longer true.
  Message notice;
  /// The page's standing warnings, by its own ids. Each is shown until the page withdraws it.
  std::map<std::string, std::string> standing_warnings;
  /// The file's warnings, if the user has put them away.
  std::vector<std::string> dismissed_warnings;
  bool is_read_only = false;
  /// A limb that is dragged, typed in or reset is mirrored on the other side.
  bool is_symmetric = false;
  /// Drags, pinches, the wheel and the arrows move and scale the reference image.
  bool is_placing_reference = false;
  /// Until the user says, only figures with no mesh get a smooth body.
  std::optional<bool> wants_body;
  /// Where the picked head was last told to look.
  std::optional<Vec3> gaze_world;
  /// The joints that have been clicked so far with the Map tool, in Landmarks' order.
  std::vector<int> landmarks;
  /// The humanoid map is drawn on the figures, from when it is made until the next press.
  bool shows_new_map = false;
  /// The last gesture: one drag, or several if the wheel changed its chain.
  std::vector<DragRecord> last_drags;
  RiggingState rigging;
  Timeline timeline;
  Playback playback;
  Baker baker;

 private:
  bool attempt(const std::function<void()>& change);
  /// The Rig tool is for a figure with layers, and takes the place of Draw for one.
  void follow_layers();
  void after_travel(bool has_moved);
  /// Ends whatever is under way, before another document takes this one's place.
  void make_way();

  EditSession session_;
  Selection selection_;
  Framing framing_;
  ChainTool chain_tool_;
  Tool tool_ = Tool::AutoIk;
  /// What the framing and the selection were made for.
  std::vector<Figure> seen_figures_;
  int seen_next_prop_id_ = 0;
  Quat seen_upright_ = Quat::Identity();
  std::optional<Document> default_figure_;
  std::vector<Event> events_;
};

}  // namespace limber::viewer

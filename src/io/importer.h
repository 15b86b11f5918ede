#pragma once

#include "io/draco.h"
#include "io/import_options.h"
#include "scene/document.h"

// What a file format implements. io/formats.h lists them, and Loader drives them.
namespace limber {

struct ParsedJson;

/// One file on its way in. The steps are taken in this order, so that the host can fetch and decode between them.
/// An InvalidArgument that any of them throws reaches the caller as InvalidFile.
class Importer {
 public:
  virtual ~Importer() = default;

  /// The URIs of the other files that it needs, as it spells them.
  virtual std::vector<std::string> side_files() const { return {}; }
  /// For those that were found. `side_file` is an index into side_files().
  virtual void supply(int /*side_file*/, Bytes&& /*bytes*/) {}
  /// Called once, when no more side files will come. Returns the meshes that the host is to decode in place.
  virtual std::vector<DracoMesh*> unpack() { return {}; }
  virtual Document read(const ImportOptions& options) = 0;

  /// A format that can be read as a prop is told so before unpack(), and says true. read_prop() then takes the place of
  /// read().
  virtual bool expect_prop() { return false; }
  virtual Prop read_prop() { return {}; }

  /// Whether read() gives a scene as it was saved. Otherwise it gives one figure, and the loader then works out its
  /// humanoid bones, their limits and which way is up.
  virtual bool restores_a_scene() const { return false; }
};

/// The ways in which a format may be spelled; it leaves the others null. Each looks at the file's content. If the
/// file is its own, it moves from its arguments and gives an importer. If not, it leaves them alone and gives null.
struct Format {
  /// The file as it came.
  std::unique_ptr<Importer> (*open_binary)(Bytes& file) = nullptr;
  /// As UTF-8, with no byte order mark.
  std::unique_ptr<Importer> (*open_text)(Bytes& source) = nullptr;
  /// A JSON object, parsed once for all formats. `parsed` points into `source`.
  std::unique_ptr<Importer> (*open_json)(Bytes& source, ParsedJson& parsed) = nullptr;
};

}  // namespace limber

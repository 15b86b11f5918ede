#pragma once

#include "io/encodings.h"
#include "io/saved/model_files.h"

// A saved scene in pieces, so that a store can keep the large ones, which rarely change, apart from the rest.
namespace limber {

struct ScenePart {
  /// The same in the next split if the part has not changed.
  int id = 0;
  /// Only in the first split that has this id. Valid until the next split.
  std::optional<ByteSpan> bytes;
};

struct SplitScene {
  /// The saved scene's JSON, without its `clips` and `buffers`.
  std::string head;
  /// The JSON of each clip.
  std::vector<ScenePart> clips;
  /// The reference image, the models and the clips' keys.
  std::vector<ScenePart> buffers;
};

/// Remembers its last split, so that the next costs only as much as what has changed.
class SceneSplitter {
 public:
  /// Throws TooLarge if the pieces would join into a file that is too large to open.
  SplitScene split(Document document);

 private:
  struct KnownFile {
    const std::uint8_t* address;
    int id;
  };
  struct KnownClip {
    Shared<Clip> clip;
    int buffer;
    int json_id;
    int keys_id;
    std::uint64_t file_bytes;
  };

  /// Held, so that its files and clips cannot be edited in place, nor their addresses be used again.
  std::optional<Document> last_document_;
  std::vector<ModelFile> model_files_;
  std::vector<KnownFile> files_;
  std::vector<KnownClip> clips_;
  /// The bytes of the clips that were new in the last split.
  std::vector<Bytes> written_;
  int next_id_ = 0;
};

}  // namespace limber

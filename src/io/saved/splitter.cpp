#include "io/saved/splitter.h"

#include "io/saved/clips.h"
#include "io/saved/scene.h"

namespace limber {

SplitScene SceneSplitter::split(Document document) {
  SplitScene scene;
  Json json;
  model_files_ = write_model_files(document, model_files_);
  std::vector<KnownFile> files;
  std::uint64_t file_bytes = 0;
  for (const ByteSpan bytes : write_saved_head(json, document)) {
    const auto known = std::ranges::find(files_, bytes.data(), &KnownFile::address);
    const bool is_new = known == files_.end();
    files.push_back({bytes.data(), is_new ? next_id_++ : known->id});
    scene.buffers.push_back({files.back().id, is_new ? std::optional<ByteSpan>(bytes) : std::nullopt});
    file_bytes += saved_size_of(bytes);
  }
  scene.head = saved_head_text(json);

  std::vector<KnownClip> clips;
  written_.clear();
  for (const Shared<Clip>& clip : document.clips) {
    int buffer = count(scene.buffers);
    const auto known = std::ranges::find(clips_, clip, &KnownClip::clip);
    if (known != clips_.end() && known->buffer == buffer) {
      clips.push_back(*known);
      scene.clips.push_back({known->json_id});
      scene.buffers.push_back({known->keys_id});
    } else {
      Json description;
      const Archive entry = Archive::writing(description);
      entry.value("buffer", buffer);
      const ByteSpan keys = written_.emplace_back(write_saved_clip(entry, *clip));
      const std::string words = json_text(description);
      scene.clips.push_back({next_id_++, written_.emplace_back(words.begin(), words.end())});
      scene.buffers.push_back({next_id_++, keys});
      clips.push_back(
          {clip, buffer, scene.clips.back().id, scene.buffers.back().id, words.size() + 1 + saved_size_of(keys)});
    }
    file_bytes += clips.back().file_bytes;
  }
  check_saved_size(scene.head.size() + std::string_view(R"(,"clips":[],"buffers":[])").size() + file_bytes);
  files_ = std::move(files);
  clips_ = std::move(clips);
  last_document_ = std::move(document);
  return scene;
}

}  // namespace limber

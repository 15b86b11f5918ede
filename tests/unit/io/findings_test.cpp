// Replays what the fuzzers have found. The wasm build has no file system to read them from.
#ifdef LIMBER_FINDINGS
#include <filesystem>
#include <fstream>

#include "support.h"
#include "targets.h"

namespace limber::test {

TEST_CASE("each of the fuzzers' findings is opened or refused cleanly") {
  for (const auto& entry : std::filesystem::directory_iterator(LIMBER_FINDINGS)) {
    const std::string name = entry.path().filename().string();
    std::ifstream stream(entry.path(), std::ios::binary);
    const std::vector<std::uint8_t> bytes(std::istreambuf_iterator<char>(stream), {});
    INFO(name);
    if (name.starts_with("link")) {
      CHECK_NOTHROW(fuzz::link(bytes));
    } else if (name.starts_with("fbx")) {
      CHECK_NOTHROW(fuzz::fbx(bytes));
    } else {
      CHECK_NOTHROW((name.starts_with("pose") ? fuzz::pose_data : fuzz::file)(bytes));
    }
  }
}

}  // namespace limber::test
#endif

#include "io/loader.h"

#include "base/capacity.h"
#include "base/error.h"
#include "io/figure_setup.h"
#include "io/formats.h"
#include "io/refusals.h"

namespace limber {
namespace {

/// The core's own checks blame an argument. Here the fault is the file's.
[[noreturn]] void blame_the_file() {
  try {
    throw;
  } catch (const Error& error) {
    if (error.code() != ErrorCode::InvalidArgument && error.code() != ErrorCode::UnknownJoint) throw;
    fail(ErrorCode::InvalidFile, {error.what()});
  } catch (const Json::exception& error) {
    fail(ErrorCode::InvalidFile, {"the file is not valid glTF: ", error.what()});
  }
}

/// From the first format that claims the file by this one of its functions; null if none does.
template <class Open, class... File>
std::unique_ptr<Importer> claim(Open Format::* open, File&... file) {
  for (const Format& format : kImportFormats) {
    if (format.*open == nullptr) continue;
    if (std::unique_ptr<Importer> importer = (format.*open)(file...)) return importer;
  }
  return nullptr;
}

std::unique_ptr<Importer> importer_for(Bytes file) {
  if (auto importer = claim(&Format::open_binary, file)) return importer;
  refuse_other_binary(file);
  Bytes source = to_utf8(std::move(file));
  if (auto importer = claim(&Format::open_text, source)) return importer;
  if (!first_words(as_text(source)).starts_with('{')) refuse_other_text(as_text(source));
  ParsedJson parsed = parse_json(as_text(source));
  if (auto importer = claim(&Format::open_json, source, parsed)) return importer;
  refuse_other_json(Field(parsed.root));
}

}  // namespace

void check_file_size(double bytes) {
  if (bytes <= capacity::kFileBytes) return;
  fail(ErrorCode::TooLarge, {"the file comes to ", std::ceil(bytes / (1U << 20U)), " MB, but Limber opens up to ",
                             capacity::kFileBytes >> 20U, " MB"});
}

Loader::Loader(Bytes file) {
  check_file_size(static_cast<double>(file.size()));
  try {
    importer_ = importer_for(std::move(file));
  } catch (...) {
    blame_the_file();
  }
}

void Loader::expect_prop() {
  if (!importer_->expect_prop())
    fail(ErrorCode::Unsupported,
         {"this file is not a model, so it cannot be a prop. A prop is a glTF, GLB or FBX file"});
}

std::vector<std::string> Loader::side_files() const { return importer_->side_files(); }

void Loader::supply(int side_file, Bytes bytes) { importer_->supply(side_file, std::move(bytes)); }

std::span<DracoMesh* const> Loader::draco_meshes() {
  try {
    if (!std::exchange(is_unpacked_, true)) draco_meshes_ = importer_->unpack();
  } catch (...) {
    blame_the_file();
  }
  return draco_meshes_;
}

Document Loader::finish(const ImportOptions& options) {
  draco_meshes();
  try {
    Document document = importer_->read(options);
    if (!importer_->restores_a_scene()) set_up_figure(document, options);
    return document;
  } catch (...) {
    blame_the_file();
  }
}

Prop Loader::finish_prop(std::string name) {
  draco_meshes();
  try {
    Prop prop = importer_->read_prop();
    if (!name.empty()) prop.name = std::move(name);
    return prop;
  } catch (...) {
    blame_the_file();
  }
}

}  // namespace limber

#pragma once

#include "io/export_options.h"
#include "scene/document.h"

namespace limber {

Bytes export_document(const Document& document, ExportFormat format, const ExportOptions& options = {});

/// A part of a scene that a file would not hold.
struct Omission {
  /// One of those that docs/formats.md lists.
  std::string code;
  /// A sentence for the user.
  std::string message;
  /// It follows from the format or the options that were chosen, so a user need not be stopped for it.
  bool is_expected = true;
};

/// What export_document() would leave out.
std::vector<Omission> omissions_of(const Document& document, ExportFormat format, const ExportOptions& options = {});

}  // namespace limber

#include "io/read_prop.h"

#include "io/loader.h"

namespace limber {

Prop read_prop(Bytes file, std::string name) {
  Loader loader(std::move(file));
  loader.expect_prop();
  return loader.finish_prop(std::move(name));
}

}  // namespace limber

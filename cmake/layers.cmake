# limber_layer(<folder> [SMALL [HOT <file>...]] [USES <folder>...] [LINKS <target>...] [PRIVATE_LINKS <target>...])
#
# Makes the library limber_<folder> from src/<folder> and its subfolders, except those that are already layers. It sees
# its own headers and those of the folders that it uses, and no others, so an include that goes the wrong way fails
# to compile. A layer is compiled for speed. In wasm, SMALL compiles it for size instead, all but its HOT files.
function(limber_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "SMALL" "" "HOT;USES;LINKS;PRIVATE_LINKS")
  string(REPLACE "/" "_" name ${folder})
  set(target limber_${name})
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/${folder}/*.cpp)
  get_property(taken GLOBAL PROPERTY LIMBER_LAYER_SOURCES)
  list(REMOVE_ITEM sources "" ${taken})
  set_property(GLOBAL APPEND PROPERTY LIMBER_LAYER_SOURCES ${sources})
  add_library(${target} STATIC ${sources} ${PROJECT_SOURCE_DIR}/src/base/count.h)
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE CXX)

  set_property(GLOBAL APPEND PROPERTY LIMBER_LAYERS ${target})

  set(link ${PROJECT_BINARY_DIR}/include/${name}/${folder})
  cmake_path(GET link PARENT_PATH link_folder)
  file(MAKE_DIRECTORY ${link_folder})
  file(CREATE_LINK ${PROJECT_SOURCE_DIR}/src/${folder} ${link} SYMBOLIC)
  target_include_directories(${target} PUBLIC $<BUILD_INTERFACE:${PROJECT_BINARY_DIR}/include/${name}>)

  list(TRANSFORM layer_USES REPLACE "/" "_")
  list(TRANSFORM layer_USES PREPEND limber_)
  target_link_libraries(${target} PUBLIC ${layer_USES} ${layer_LINKS} PRIVATE ${layer_PRIVATE_LINKS})
  target_compile_features(${target} PUBLIC cxx_std_20)
  limber_own_code(${target})
  if(layer_SMALL)
    target_compile_options(${target} PRIVATE ${LIMBER_SMALL_CODE})
  endif()
  if(layer_HOT AND LIMBER_SMALL_CODE)
    list(TRANSFORM layer_HOT REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/${folder}/\\0.cpp")
    add_library(${target}_hot OBJECT ${layer_HOT})
    target_include_directories(${target}_hot PRIVATE ${PROJECT_BINARY_DIR}/include/${name})
    target_link_libraries(${target}_hot PRIVATE ${layer_USES} ${layer_LINKS} ${layer_PRIVATE_LINKS})
    # -O3 and vectorised loops make these files larger, and no quicker.
    target_compile_options(${target}_hot PRIVATE $<$<CONFIG:Release>:-O2 -fno-vectorize>)
    limber_own_code(${target}_hot)
    list(REMOVE_ITEM sources ${layer_HOT})
    set_target_properties(${target} PROPERTIES SOURCES "$<TARGET_OBJECTS:${target}_hot>;${sources}")
  endif()
endfunction()

function(limber_own_code target)
  if(PROJECT_IS_TOP_LEVEL AND NOT MSVC)
    target_compile_options(${target} PRIVATE -Wall -Wextra -Wno-missing-field-initializers)
  endif()
  # Eigen takes seconds to parse and instantiate, so each target pays for it once and not once a file.
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)
endfunction()

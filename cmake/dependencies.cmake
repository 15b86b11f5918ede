# Third-party code. An installed copy is used where there is one; otherwise CMake downloads the release's
# archive and checks its hash.
include(FetchContent)

# Makes <name>_SOURCE_DIR. The projects' own CMake files are not run: only their sources are wanted.
macro(limber_fetch name url sha256)
  FetchContent_Declare(${name} URL ${url} URL_HASH SHA256=${sha256} SOURCE_SUBDIR not-built)
  FetchContent_MakeAvailable(${name})
endmacro()

function(limber_header_library target package version include_folder url sha256)
  if(NOT TARGET ${target})
    # Headers suit any target, wasm included, so skip the cross-compiling root and the pointer-size check.
    set(CMAKE_SIZEOF_VOID_P "")
    find_package(${package} ${version} CONFIG QUIET NO_CMAKE_FIND_ROOT_PATH GLOBAL)
  endif()
  if(NOT TARGET ${target})
    string(TOLOWER ${package} name)
    limber_fetch(${name} ${url} ${sha256})
    add_library(${target} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${target} INTERFACE ${${name}_SOURCE_DIR}/${include_folder})
  endif()
endfunction()

limber_header_library(Eigen3::Eigen Eigen3 5.0 .
  https://gitlab.com/libeigen/eigen/-/archive/5.0.1/eigen-5.0.1.tar.gz
  e9c326dc8c05cd1e044c71f30f1b2e34a6161a3b6ecf445d56b53ff1669e3dec)
if(NOT LIMBER_FILES)
  return()
endif()

limber_header_library(nlohmann_json::nlohmann_json nlohmann_json 3.12 include
  https://github.com/nlohmann/json/archive/v3.12.0.tar.gz
  4b92eb0c06d10683f7447ce9406cb97cd4b453be18d7279320f7b2f025c10187)
if(LIMBER_TESTS)
  limber_header_library(doctest::doctest doctest 2.5 .
    https://github.com/onqtam/doctest/archive/v2.5.2.zip
    988fd276cd1c2786790776cd8d9715766d21b45718256bff123a30379a6352a7)
endif()

limber_fetch(meshoptimizer https://github.com/zeux/meshoptimizer/archive/refs/tags/v0.22.tar.gz
  e296cf0685b6421f84bd8a44d0a3cca82a219500f11c793dfbb6087ec86bb1a3)
add_library(limber_meshopt STATIC
  ${meshoptimizer_SOURCE_DIR}/src/indexcodec.cpp
  ${meshoptimizer_SOURCE_DIR}/src/vertexcodec.cpp
  ${meshoptimizer_SOURCE_DIR}/src/vertexfilter.cpp)
target_include_directories(limber_meshopt SYSTEM PUBLIC $<BUILD_INTERFACE:${meshoptimizer_SOURCE_DIR}/src>)
target_compile_options(limber_meshopt PRIVATE ${LIMBER_SMALL_CODE})
add_library(cgltf INTERFACE IMPORTED) # 1.14, which that release carries
target_include_directories(cgltf INTERFACE ${meshoptimizer_SOURCE_DIR}/extern)

# This archive has no hash here. src/io/fbx checks the version in its header.
FetchContent_Declare(ufbx URL https://github.com/ufbx/ufbx/archive/refs/tags/v0.20.0.tar.gz
  DOWNLOAD_EXTRACT_TIMESTAMP OFF SOURCE_SUBDIR not-built)
FetchContent_MakeAvailable(ufbx)
add_library(limber_ufbx STATIC ${ufbx_SOURCE_DIR}/ufbx.c)
set_source_files_properties(${ufbx_SOURCE_DIR}/ufbx.c PROPERTIES LANGUAGE CXX) # which it is written to allow
target_include_directories(limber_ufbx SYSTEM PUBLIC $<BUILD_INTERFACE:${ufbx_SOURCE_DIR}>)
target_compile_definitions(limber_ufbx PRIVATE UFBX_MINIMAL UFBX_NO_STDIO UFBX_ENABLE_ANIMATION_BAKING
  UFBX_ENABLE_SCENE_EVALUATION UFBX_ENABLE_TRIANGULATION $<$<BOOL:${LIMBER_SANITIZE}>:UFBX_UBSAN>)
target_compile_options(limber_ufbx PRIVATE -w)

if(EMSCRIPTEN)
  limber_fetch(imgui https://github.com/ocornut/imgui/archive/refs/tags/v1.90.1.tar.gz
    21dcc985bb2ae8fe48047c86135dbc438d6980a8f2e08babbda5be820592f282)
  add_library(imgui STATIC
    ${imgui_SOURCE_DIR}/imgui.cpp
    ${imgui_SOURCE_DIR}/imgui_draw.cpp
    ${imgui_SOURCE_DIR}/imgui_tables.cpp
    ${imgui_SOURCE_DIR}/imgui_widgets.cpp)
  target_include_directories(imgui SYSTEM PUBLIC ${imgui_SOURCE_DIR})
  target_compile_definitions(imgui PUBLIC
    IMGUI_DEFINE_MATH_OPERATORS IMGUI_DISABLE_OBSOLETE_FUNCTIONS IMGUI_DISABLE_OBSOLETE_KEYIO
    IMGUI_DISABLE_DEMO_WINDOWS IMGUI_DISABLE_DEBUG_TOOLS IMGUI_DISABLE_FILE_FUNCTIONS "ImDrawIdx=unsigned int")
  target_compile_options(imgui PRIVATE ${LIMBER_SMALL_CODE} -w)
endif()

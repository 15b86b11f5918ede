cmake_minimum_required(VERSION 3.24)
project(limber VERSION 0.1.0 LANGUAGES CXX)

option(LIMBER_FILES "Build the readers and writers of files, which need cgltf, meshoptimizer, nlohmann_json and ufbx" OFF)
option(LIMBER_TESTS "Build the unit tests, which need LIMBER_FILES" OFF)
option(LIMBER_FUZZ "With the tests, build the fuzzers, which need clang" OFF)
option(LIMBER_SANITIZE "Build with AddressSanitizer and UndefinedBehaviorSanitizer" OFF)
option(LIMBER_QUICK "Link the wasm in seconds, without optimising it as a whole" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)

if(EMSCRIPTEN)
  add_compile_options(-msimd128 -msse2 -fwasm-exceptions)
  # That pass widens loads of Eigen's scalar operands, which keeps every expression object in memory and slows solving.
  add_compile_options("SHELL:-mllvm -disable-vector-combine")
  add_link_options("LINKER:-mllvm,-disable-vector-combine")
  # Nothing asks a type its name, and embind would ship the name of every type that it binds.
  add_compile_options(-fno-rtti -DEMSCRIPTEN_HAS_UNBOUND_TYPE_NAMES=0)
  add_link_options(-fno-rtti -msimd128 -fwasm-exceptions)
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-c++-static-destructors>) # a module never exits
  # The allocator ignores a block's size, which every destructor would otherwise work out.
  add_compile_options($<$<COMPILE_LANGUAGE:CXX>:-fno-sized-deallocation>)
  # Limber's own code is optimised as a whole; Emscripten's libraries, which would have to be built again, are not.
  if(LIMBER_QUICK)
    add_link_options(-O1)
  else()
    add_compile_options($<$<CONFIG:Release>:-flto>)
  endif()
  # For code that runs once a load or once a click, where the download matters more than the speed.
  set(LIMBER_SMALL_CODE $<$<CONFIG:Release>:-Oz>)
  # For code that loads on first use, and must be quick too.
  set(LIMBER_LEAN_CODE $<$<CONFIG:Release>:-Os>)
endif()
if(LIMBER_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all -fno-omit-frame-pointer -D_GLIBCXX_ASSERTIONS)
  add_compile_options($<$<CXX_COMPILER_ID:Clang>:-fsanitize-ignorelist=${PROJECT_SOURCE_DIR}/cmake/sanitizer-ignorelist.txt>)
  add_link_options(-fsanitize=address,undefined)
endif()

if(LIMBER_FUZZ)
  add_compile_options(-fsanitize=fuzzer-no-link)
endif()

include(cmake/dependencies.cmake)
include(cmake/layers.cmake)

# Each folder may include only those that it names, and what they may include.
limber_layer(base SMALL)
limber_layer(math SMALL HOT rotation transform USES base LINKS Eigen3::Eigen)
limber_layer(rig SMALL HOT joint_dofs kinematics USES math)
limber_layer(ik SMALL USES rig
  HOT bend ccd chain descent fabrik goal iterate linkage linkage_setup plain_limb solvers step tasks/task
      tree_system two_bone)
limber_layer(anim SMALL HOT curve USES rig)
limber_layer(mesh SMALL HOT skinning USES rig)
limber_layer(humanoid SMALL USES anim mesh)
limber_layer(scene SMALL HOT handle_solver scene_frame USES ik anim mesh)
limber_layer(game SMALL HOT character exchange limbs look USES scene humanoid)
limber_layer(bake SMALL USES scene)
limber_layer(figures SMALL HOT blobs USES scene humanoid)
limber_layer(body SMALL HOT hull network USES scene humanoid)
limber_layer(posing SMALL USES figures body bake)
limber_layer(retargeting SMALL HOT footsteps grounding hulls key_times passes source_frame target_pose USES posing)
limber_layer(camera SMALL USES posing)
limber_layer(io/link SMALL USES figures)
if(LIMBER_FILES)
  # It is named before io, which would otherwise take its files.
  limber_layer(io/fbx USES io PRIVATE_LINKS limber_ufbx $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  target_compile_definitions(limber_io_fbx PRIVATE JSON_NO_IO JSON_USE_IMPLICIT_CONVERSIONS=0)
  target_compile_options(limber_io_fbx PRIVATE ${LIMBER_LEAN_CODE})
  limber_layer(io SMALL HOT encodings bvh/motion gltf/keys gltf/vertices USES figures
    PRIVATE_LINKS limber_meshopt $<BUILD_INTERFACE:cgltf> $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
  # A file may put its numbers at any address, which every supported processor can read.
  set_source_files_properties(src/io/gltf/cgltf.cpp PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON
    COMPILE_OPTIONS $<$<BOOL:${LIMBER_SANITIZE}>:-fno-sanitize=alignment>)
  target_compile_definitions(limber_io PRIVATE JSON_NO_IO JSON_USE_IMPLICIT_CONVERSIONS=0)
  limber_layer(rigging SMALL HOT mask outline paper png triangulation walls USES io)
endif()
if(LIMBER_SANITIZE)
  # Unoptimised, these take most of the tests' time. Optimising the rest would cost more in compiling than it saves.
  foreach(layer math rig ik body)
    target_compile_options(limber_${layer} PRIVATE -O1)
  endforeach()
endif()
include(cmake/package.cmake)

if(LIMBER_FILES)
  limber_layer(viewer/editor SMALL HOT picking prop_rays USES camera bake io/link rigging)
endif()
if(EMSCRIPTEN AND LIMBER_FILES)
  include(cmake/wasm.cmake)
endif()
if(LIMBER_TESTS)
  enable_testing()
  add_subdirectory(tests/fuzz)
  add_subdirectory(tests/unit)
endif()

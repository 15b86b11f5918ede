# The same libraries, linked three ways, so that nobody downloads what they do not use.

# Bindings register themselves as the module starts, so they are objects: from an archive, none would be linked.
function(limber_bindings target)
  cmake_parse_arguments(PARSE_ARGV 1 bindings "" "" "SOURCES;USES")
  add_library(${target} OBJECT ${bindings_SOURCES})
  target_link_libraries(${target} PUBLIC ${bindings_USES})
  target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src)
  target_compile_options(${target} PRIVATE ${LIMBER_SMALL_CODE} -fassume-nothrow-exception-dtor)
  limber_own_code(${target})
endfunction()

execute_process(COMMAND ${EMSCRIPTEN_ROOT_PATH}/em-config BINARYEN_ROOT
  OUTPUT_VARIABLE binaryen_root OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
set(wasm_features --enable-simd --enable-exception-handling --enable-bulk-memory --enable-nontrapping-float-to-int
  --enable-multivalue --enable-reference-types --enable-mutable-globals)
find_program(LIMBER_NODE node REQUIRED)

# SPLIT moves what few programs need into modules of its own: see scripts/split.mjs.
function(limber_module target name)
  cmake_parse_arguments(PARSE_ARGV 2 module "SPLIT" "" "")
  add_executable(${target})
  target_link_libraries(${target} PRIVATE limber_frame_bindings ${module_UNPARSED_ARGUMENTS} embind
    --js-library=${PROJECT_SOURCE_DIR}/src/bindings/library.js)  # after embind, to take its place
  set_target_properties(${target} PROPERTIES OUTPUT_NAME ${name} LINK_DEPENDS ${PROJECT_SOURCE_DIR}/src/bindings/library.js)
  target_link_options(${target} PRIVATE
    --no-entry "SHELL:--emit-tsd ${name}.d.ts"
    -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0
    -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT # no eval, for pages with a strict CSP
    -sALLOW_MEMORY_GROWTH -sMALLOC=emmalloc -sINITIAL_MEMORY=8MB -sSTACK_SIZE=1MB
    # Each folder has inlined what it needs by now, and more across them gains size but no speed. The threshold must
    # outweigh LLVM's bonus of 15,000 for a function's only call.
    LINKER:-mllvm,-inline-threshold=-15100,-mllvm,-inlinehint-threshold=-15100
    # Nor is code worth copying a second time, to save a branch or a load.
    LINKER:-mllvm,-jump-threading-threshold=0,-mllvm,-enable-pre=false,-mllvm,-enable-load-pre=false
    LINKER:-mllvm,-enable-merge-functions
    # Loops are vectorised or unrolled only where the code asks for it.
    LINKER:-mllvm,-force-vector-width=1,-mllvm,-force-vector-interleave=1,-mllvm,-unroll-runtime=false
    # Merged into their only callers, functions grow so large that the engine is slow to optimise them.
    -sBINARYEN_EXTRA_PASSES=--one-caller-inline-max-function-size=20
    --profiling-funcs # the names, for the steps below
    -sINCOMING_MODULE_JS_API=instantiateWasm,canvas -sEXPORTED_RUNTIME_METHODS=HEAPF32)
  if(NOT LIMBER_QUICK)
    # In order of name, functions that are alike are neighbours. order.mjs goes on from there. Hints of alignment
    # change nothing on x86-64 or ARM64, and compress better when all are the same.
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${binaryen_root}/bin/wasm-opt ${name}.wasm -o ${name}.wasm --reorder-functions-by-name
        $<IF:$<BOOL:${module_SPLIT}>,--debuginfo,--strip-debug> --coalesce-locals-learning --reorder-locals --dealign
        --optimize-level=3 ${wasm_features})
  endif()
  if(module_SPLIT)
    set(script ${PROJECT_SOURCE_DIR}/scripts/split.mjs)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${LIMBER_NODE} ${script} ${binaryen_root}/bin ${PROJECT_BINARY_DIR}/${name}.wasm ${wasm_features})
  endif()
  if(NOT LIMBER_QUICK)
    set(script ${PROJECT_SOURCE_DIR}/scripts/order.mjs)
    set_property(TARGET ${target} APPEND PROPERTY LINK_DEPENDS ${script})
    add_custom_command(TARGET ${target} POST_BUILD
      COMMAND ${LIMBER_NODE} ${script} ${binaryen_root}/bin ${PROJECT_BINARY_DIR}/${name}.wasm ${wasm_features})
  endif()
endfunction()

set(solver_sources guard values scene bake)
list(TRANSFORM solver_sources REPLACE ".+" "${PROJECT_SOURCE_DIR}/src/bindings/\\0.cpp")
limber_bindings(limber_solver_bindings SOURCES ${solver_sources} USES limber_bake)
add_library(limber_frame_bindings OBJECT src/bindings/frame.cpp) # compiled for speed
target_link_libraries(limber_frame_bindings PRIVATE limber_scene)
target_include_directories(limber_frame_bindings PRIVATE ${PROJECT_SOURCE_DIR}/src)
limber_own_code(limber_frame_bindings)
limber_bindings(limber_small_libc SOURCES src/bindings/small_libc.cpp)
target_compile_options(limber_small_libc PRIVATE -fno-lto) # or they are dropped before the C library asks for them
limber_module(solver_module limber-solver limber_solver_bindings limber_small_libc)

file(GLOB file_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/bindings/*.cpp)
list(REMOVE_ITEM file_sources ${solver_sources})
list(FILTER file_sources EXCLUDE REGEX "/(frame|fbx|small_libc)\\.cpp$")
limber_bindings(limber_file_bindings SOURCES ${file_sources} USES limber_camera limber_game limber_rigging limber_io_link limber_retargeting)
limber_module(main_module limber SPLIT limber_solver_bindings limber_file_bindings limber_small_libc)

# Turns FBX into GLB. The other modules' scripts import it when a file first needs it.
limber_bindings(limber_fbx_bindings SOURCES src/bindings/guard.cpp src/bindings/fbx.cpp USES limber_io_fbx)
add_executable(fbx_module)
target_link_libraries(fbx_module PRIVATE limber_fbx_bindings embind
  --js-library=${PROJECT_SOURCE_DIR}/src/bindings/library.js)
set_target_properties(fbx_module PROPERTIES OUTPUT_NAME limber-fbx)
target_link_options(fbx_module PRIVATE
  --no-entry "SHELL:--emit-tsd limber-fbx.d.ts" $<$<NOT:$<BOOL:${LIMBER_QUICK}>>:${LIMBER_LEAN_CODE}>
  -sMODULARIZE -sEXPORT_ES6 -sENVIRONMENT=web,worker -sFILESYSTEM=0 -sDYNAMIC_EXECUTION=0 -sEMBIND_AOT
  -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=8MB -sSTACK_SIZE=1MB -sINCOMING_MODULE_JS_API=instantiateWasm
  -sEXPORTED_RUNTIME_METHODS=HEAPU8)

set(embedded ${PROJECT_BINARY_DIR}/embedded)
file(GLOB embedded_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/shaders/* ${PROJECT_SOURCE_DIR}/src/viewer/panels/*)
add_custom_command(
  OUTPUT ${embedded}/stamp
  BYPRODUCTS ${embedded}/generated/shaders.h ${embedded}/generated/fonts.h ${embedded}/generated/icons.h
  COMMAND ${LIMBER_NODE} ${PROJECT_SOURCE_DIR}/scripts/embed.mjs ${embedded}/generated
  COMMAND ${CMAKE_COMMAND} -E touch ${embedded}/stamp
  DEPENDS ${PROJECT_SOURCE_DIR}/scripts/embed.mjs ${embedded_sources}
  COMMENT "Embedding shaders, fonts and icons")
add_library(limber_embedded INTERFACE ${embedded}/stamp)
target_include_directories(limber_embedded SYSTEM INTERFACE ${embedded})

limber_layer(viewer/render USES viewer/editor LINKS limber_embedded)
limber_layer(viewer/panels SMALL USES viewer/editor LINKS limber_embedded imgui)
file(GLOB platform_sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/viewer/platform/*.cpp)
limber_bindings(limber_viewer_platform SOURCES ${platform_sources} USES limber_viewer_render limber_viewer_panels)
limber_module(viewer_module limber-viewer SPLIT limber_solver_bindings limber_file_bindings limber_viewer_platform)
target_link_options(viewer_module PRIVATE
  -sUSE_GLFW=3 -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2 -sGL_SUPPORT_AUTOMATIC_ENABLE_EXTENSIONS=0
  -sEXPORTED_RUNTIME_METHODS=HEAPF32,GL)

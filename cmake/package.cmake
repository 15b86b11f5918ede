# limber::limber, the core for C++ programs: by add_subdirectory or FetchContent, or installed for find_package.
include(CMakePackageConfigHelpers)
include(GNUInstallDirs)

get_property(core GLOBAL PROPERTY LIMBER_LAYERS)
add_library(limber INTERFACE)
add_library(limber::limber ALIAS limber)
target_link_libraries(limber INTERFACE ${core})
# The public headers are <limber/...>. They include the layers' own, as programs written against release 0.1 do.
target_include_directories(limber INTERFACE $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>
  $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}> $<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}/limber>)
if(EMSCRIPTEN OR NOT PROJECT_IS_TOP_LEVEL)
  return()
endif()

if(LIMBER_FILES)
  list(APPEND core limber_meshopt limber_ufbx)
endif()
set(config_folder ${CMAKE_INSTALL_LIBDIR}/cmake/limber)
install(TARGETS limber ${core} EXPORT limber-targets)
install(EXPORT limber-targets NAMESPACE limber:: DESTINATION ${config_folder})
install(DIRECTORY include/limber/ src/ DESTINATION ${CMAKE_INSTALL_INCLUDEDIR}/limber
  FILES_MATCHING PATTERN *.h PATTERN viewer EXCLUDE PATTERN bindings EXCLUDE)
write_basic_package_version_file(limber-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/limber-config.cmake ${PROJECT_BINARY_DIR}/limber-config-version.cmake DESTINATION ${config_folder})

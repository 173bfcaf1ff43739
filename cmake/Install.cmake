# What `cmake --install` gives. Nothing in it names the prefix, so it can be moved.

include(GNUInstallDirs)
include(CMakePackageConfigHelpers)

# The program looks for these two beside its own folder.
cmake_path(SET helpers NORMALIZE ${CMAKE_INSTALL_BINDIR}/../libexec/ordeal)
cmake_path(SET data NORMALIZE ${CMAKE_INSTALL_BINDIR}/../share/ordeal)
set(package ${CMAKE_INSTALL_LIBDIR}/cmake/ordeal)
set(made ${PROJECT_BINARY_DIR}/installed)

install(TARGETS ordeal ordeal_library ordeal_headers EXPORT ordeal
        INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY src/include/ordeal TYPE INCLUDE)
install(DIRECTORY corpus/seeds corpus/dictionaries DESTINATION ${data})
install(FILES README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)
install(PROGRAMS ci/cluster DESTINATION ${CMAKE_INSTALL_DOCDIR}/ci)
install(DIRECTORY ci/recipes DESTINATION ${CMAKE_INSTALL_DOCDIR}/ci USE_SOURCE_PERMISSIONS)

foreach(helper ordeal-afl-mutator ordeal-mlir-worker)
  if(TARGET ${helper})
    install(TARGETS ${helper} DESTINATION ${helpers})
  endif()
endforeach()

# The engines' own builds, which are those of Fuzzers.cmake or of ci/build, where they were made.
install(PROGRAMS ${PROJECT_BINARY_DIR}/libfuzzer/ordeal-libfuzzer-structured
                 ${PROJECT_BINARY_DIR}/libfuzzer/ordeal-libfuzzer-text
                 ${PROJECT_BINARY_DIR}/afl/ordeal-afl-harness DESTINATION ${helpers} OPTIONAL)
install(PROGRAMS ${PROJECT_BINARY_DIR}/libfuzzer/ordeal TYPE BIN RENAME ordeal-asan OPTIONAL)
foreach(harness libfuzzer/ordeal-libfuzzer-text afl/ordeal-afl-harness)
  cmake_path(GET harness PARENT_PATH engine)
  install(CODE "if(NOT EXISTS [[${PROJECT_BINARY_DIR}/${harness}]])
                  message(STATUS \"ordeal: --engine ${engine} is left out, as it was not built\")
                endif()")
endforeach()

function(ordeal_install_printed command name destination)
  add_custom_command(OUTPUT ${made}/${name} DEPENDS ordeal VERBATIM
                     COMMAND ordeal ${command} > ${made}/${name})
  add_custom_target(ordeal-${command} ALL DEPENDS ${made}/${name})
  add_dependencies(ordeal-programs ordeal-${command})
  install(FILES ${made}/${name} DESTINATION ${destination})
endfunction()

if(NOT CMAKE_CROSSCOMPILING OR CMAKE_CROSSCOMPILING_EMULATOR)
  ordeal_install_printed(manual ordeal.1 ${CMAKE_INSTALL_MANDIR}/man1)
  ordeal_install_printed(completion ordeal ${CMAKE_INSTALL_DATADIR}/bash-completion/completions)
endif()

configure_package_config_file(cmake/ordealConfig.cmake.in ${made}/ordealConfig.cmake
                              INSTALL_DESTINATION ${package} PATH_VARS CMAKE_INSTALL_BINDIR)
write_basic_package_version_file(${made}/ordealConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(EXPORT ordeal NAMESPACE ordeal:: FILE ordealTargets.cmake DESTINATION ${package})
install(FILES ${made}/ordealConfig.cmake ${made}/ordealConfigVersion.cmake cmake/FuzzTarget.cmake
        DESTINATION ${package})

file(RELATIVE_PATH to_headers ${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig ${CMAKE_INSTALL_FULL_INCLUDEDIR})
configure_file(cmake/ordeal.pc.in ${made}/ordeal.pc @ONLY)
install(FILES ${made}/ordeal.pc DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig)

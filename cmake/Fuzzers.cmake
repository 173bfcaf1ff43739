# The engines' harnesses, for plain CMake. They need other flags and another compiler, so each engine
# is a build of its own, from its preset, in the folder where ci/build would leave it.

include(ExternalProject)

function(ordeal_can_link variable compiler sanitizers entry)
  set(probe ${PROJECT_BINARY_DIR}/CMakeFiles/ordeal-probe)
  file(WRITE ${probe}.c "int ${entry}(void) { return 0; }\n")
  execute_process(COMMAND ${compiler} -fsanitize=${sanitizers} ${probe}.c -o ${probe}
                  RESULT_VARIABLE status OUTPUT_QUIET ERROR_QUIET)
  string(COMPARE EQUAL "${status}" 0 can_link)
  set(${variable} ${can_link} PARENT_SCOPE)
endfunction()

function(ordeal_add_engine preset compiler reuse)
  set(settings "")
  foreach(name CMAKE_C_COMPILER_LAUNCHER CMAKE_C_FLAGS CMAKE_EXE_LINKER_FLAGS ORDEAL_WERROR
          XXHASH_INCLUDE_DIR EXPAT_INCLUDE_DIR EXPAT_LIBRARY JANSSON_INCLUDE_DIR JANSSON_LIBRARY)
    string(REPLACE ";" "|" value "${${name}}")
    list(APPEND settings "-D${name}=${value}")
  endforeach()
  # A generator with several configurations would put the harnesses a folder deeper.
  string(REPLACE " Multi-Config" "" generator "${CMAKE_GENERATOR}")
  string(COMPARE NOTEQUAL "${on_demand}" "" is_on_demand)
  ExternalProject_Add(ordeal-${preset}
                      SOURCE_DIR ${PROJECT_SOURCE_DIR}
                      BINARY_DIR ${PROJECT_BINARY_DIR}/${preset}
                      PREFIX ${PROJECT_BINARY_DIR}/CMakeFiles/engines
                      LIST_SEPARATOR |
                      CMAKE_GENERATOR ${generator}
                      CMAKE_ARGS --preset ${preset} -B <BINARY_DIR> --log-level WARNING ${settings}
                                 -DCMAKE_C_COMPILER=${compiler} -DORDEAL_REUSE=${reuse}
                                 -DCMAKE_MAKE_PROGRAM=${CMAKE_MAKE_PROGRAM} -DORDEAL_TESTS=OFF
                      STEP_TARGETS configure
                      BUILD_ALWAYS ON
                      USES_TERMINAL_BUILD ON
                      INSTALL_COMMAND ""
                      EXCLUDE_FROM_ALL ${is_on_demand})
  add_dependencies(ordeal-programs ordeal-${preset})
endfunction()

function(ordeal_add_engines)
  ordeal_can_link(has_libfuzzer ${CMAKE_C_COMPILER} fuzzer,address,undefined LLVMFuzzerTestOneInput)
  if(NOT has_libfuzzer)
    message(STATUS "ordeal: the libFuzzer and AFL++ harnesses need Clang with its runtimes "
                   "(libclang-rt-dev), and are left out; for them, configure anew with CC=clang")
    return()
  endif()
  ordeal_add_engine(libfuzzer ${CMAKE_C_COMPILER} "")
  add_executable(ordeal::sanitized IMPORTED GLOBAL)
  set_target_properties(ordeal::sanitized PROPERTIES IMPORTED_LOCATION
                                                     ${PROJECT_BINARY_DIR}/libfuzzer/ordeal)

  find_program(ORDEAL_AFL_COMPILER afl-clang-fast)
  ordeal_can_link(has_afl ${ORDEAL_AFL_COMPILER} address,undefined main)
  if(NOT has_afl)
    message(STATUS "ordeal: the AFL++ harness needs afl-clang-fast (afl++), and is left out")
    return()
  endif()
  # Objects from one Clang may not link with the sanitizers of another.
  execute_process(COMMAND ${ORDEAL_AFL_COMPILER} -dumpversion OUTPUT_VARIABLE version ERROR_QUIET
                  OUTPUT_STRIP_TRAILING_WHITESPACE)
  set(reuse "")
  if(version VERSION_EQUAL CMAKE_C_COMPILER_VERSION)
    set(reuse ${PROJECT_BINARY_DIR}/libfuzzer)
  endif()
  ordeal_add_engine(afl ${ORDEAL_AFL_COMPILER} "${reuse}")
  add_dependencies(ordeal-afl ordeal-libfuzzer)
endfunction()

ordeal_add_engines()

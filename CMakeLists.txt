cmake_minimum_required(VERSION 3.21)
project(ordeal VERSION 0.1.0 LANGUAGES C)

option(ORDEAL_WERROR "Treat warnings as errors" OFF)
option(ORDEAL_SANITIZE "Build with ASan and UBSan" OFF)
option(ORDEAL_COVERAGE "Build for llvm-cov" OFF)
option(ORDEAL_TESTS "Build the tests, if cmocka is there" ${PROJECT_IS_TOP_LEVEL})
set(ORDEAL_ENGINE "" CACHE STRING "Build the harnesses of this engine instead: libfuzzer or afl")
set(ORDEAL_PROFILE "" CACHE STRING "With Clang and lld: RECORD, or a profile to optimise by")
set(ORDEAL_REUSE "" CACHE PATH "A build from which an engine takes the code that does not guide it")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)

include(GNUInstallDirs)
include(cmake/Flags.cmake)
include(cmake/Programs.cmake)
include(cmake/Worker.cmake)

add_subdirectory(src)
add_subdirectory(mutators)
add_subdirectory(harness)

# Only the code under test guides an engine; the oracles' own branches would be noise. Traced
# comparisons would take a third of the time, and tree edits have no use for them.
if(ORDEAL_ENGINE STREQUAL "libfuzzer")
  target_compile_options(ordeal_library PRIVATE -fsanitize=fuzzer-no-link
                                                -fno-sanitize-coverage=trace-cmp)
  target_compile_options(ordeal_importers PRIVATE -fsanitize=fuzzer-no-link)
elseif(NOT ORDEAL_ENGINE AND PROJECT_IS_TOP_LEVEL)
  message(STATUS "ordeal: the libFuzzer and AFL++ harnesses need Clang, and are left out here; "
                 "ci/build makes them from the presets libfuzzer and afl")
endif()

if(ORDEAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(bench)
endif()

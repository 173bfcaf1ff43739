cmake_minimum_required(VERSION 3.21)
project(ordeal VERSION 0.1.0 LANGUAGES C)

option(ORDEAL_WERROR "Treat warnings as errors" OFF)
option(ORDEAL_SANITIZE "Build with ASan and UBSan" OFF)
option(ORDEAL_COVERAGE "Build for llvm-cov" OFF)
option(ORDEAL_TESTS "Build the tests, if cmocka is there" ${PROJECT_IS_TOP_LEVEL})
set(ORDEAL_ENGINE "" CACHE STRING "Build the harnesses of this engine instead: libfuzzer or afl")

if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release)
endif()
set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

include(GNUInstallDirs)
include(cmake/Flags.cmake)

add_subdirectory(src)
add_subdirectory(harness)

if(ORDEAL_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()

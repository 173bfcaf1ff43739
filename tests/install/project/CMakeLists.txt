# A project of someone else's, which takes ordeal from ORDEAL_URL, or else from an installation.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)
set(CMAKE_C_VISIBILITY_PRESET hidden)
enable_testing()

if(ORDEAL_URL)
  include(FetchContent)
  FetchContent_Declare(ordeal GIT_REPOSITORY ${ORDEAL_URL} GIT_TAG main)
  FetchContent_MakeAvailable(ordeal)
else()
  find_package(ordeal 0.1 REQUIRED)
endif()

add_executable(example example.c)
target_link_libraries(example PRIVATE ordeal::ordeal)
install(TARGETS example)

if(WITH_PLUGIN)
  ordeal_add_fuzz_target(toy SOURCES plugin.c CORPUS "toy corpus" ${MORE}
                         FUZZ_OPTIONS --only toy --runs 2000 --jobs 1)
  target_compile_definitions(toy PRIVATE ${TOY_DEFINITIONS})

  add_library(own MODULE EXCLUDE_FROM_ALL plugin.c)
  target_link_libraries(own PRIVATE ordeal::headers)
  target_compile_definitions(own PRIVATE PLANT_BUG)
  ordeal_add_fuzz_target(own PLUGIN own FUZZ_OPTIONS --runs 2000 --jobs 1)
endif()

if(WITH_TOOL)
  add_executable(mock-opt IMPORTED)
  set_target_properties(mock-opt PROPERTIES IMPORTED_LOCATION ${PROJECT_SOURCE_DIR}/mock-opt)
  ordeal_add_fuzz_target(mock TOOL mock-opt "--note=it's text" CORPUS crashes ${MORE_FOR_TOOL}
                         DIALECTS include/Pond/Ops.td INCLUDE_DIRS include
                         FUZZ_OPTIONS --only pond --runs 10 --jobs 1)
  ordeal_add_fuzz_target(mlir TOOL mlir CORPUS crashes)
endif()

# The programs of parts.sh. They stand beside the program, whose copy needs its worker.

if(NOT TARGET ordeal-mlir-worker)
  return()
endif()
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
include_directories(..)
add_compile_definitions(_GNU_SOURCE)

add_executable(speed-choose choose.c)
target_link_libraries(speed-choose PRIVATE ordeal_harness)

ordeal_add_harness(speed-tapped tap.c ${PROJECT_SOURCE_DIR}/harness/cli/main.c)
target_link_options(speed-tapped PRIVATE LINKER:--wrap=ord_slot_run,--wrap=ord_digest)

add_executable(speed-race-ordeal race.c run_ordeal.c)
target_link_libraries(speed-race-ordeal PRIVATE ordeal_internals)

add_executable(speed-race-mlir race.c run_mlir.c)
target_link_libraries(speed-race-mlir PRIVATE ordeal_mlir)

add_custom_target(speed)
add_dependencies(speed speed-choose speed-tapped speed-race-ordeal speed-race-mlir)

# ordeal-covered: the program and the models, with a copy of src/ that counts its branches.

if(NOT CMAKE_C_COMPILER_ID STREQUAL "Clang")
  return()
endif()

file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/src/*/*.c)
set_source_files_properties(${sources} PROPERTIES COMPILE_OPTIONS
                                                  "-O1;-fprofile-instr-generate;-fcoverage-mapping")
add_executable(ordeal-covered main.c ../profile_at_exit.c ${sources}
                              ${PROJECT_SOURCE_DIR}/harness/cli/main.c)
target_include_directories(ordeal-covered PRIVATE .. ${XXHASH_INCLUDE_DIR} ${EXPAT_INCLUDE_DIR})
target_link_libraries(ordeal-covered PRIVATE ordeal_harness -fprofile-instr-generate)
target_link_options(ordeal-covered PRIVATE LINKER:--wrap=main,--wrap=_exit,--export-dynamic-symbol=ord_*)
set_target_properties(ordeal-covered PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})

# Copies of the program that each have one bug in a pass, at planted/NAME in the build folder. The
# edited file is linked ahead of the library, and so takes the place of the true one.

function(ordeal_plant name file sound faulty)
  set(original ${PROJECT_SOURCE_DIR}/src/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} text)
  string(FIND "${text}" "${sound}" first)
  string(FIND "${text}" "${sound}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(FATAL_ERROR "The bug ${name} needs src/${file} to hold this just once: ${sound}")
  endif()
  string(REPLACE "${sound}" "${faulty}" text "${text}")
  set(edited ${CMAKE_CURRENT_BINARY_DIR}/planted-${name}.c)
  file(CONFIGURE OUTPUT ${edited} CONTENT "@text@" @ONLY)

  add_executable(planted-${name} ${edited} $<TARGET_OBJECTS:planted_main>)
  target_link_libraries(planted-${name} PRIVATE ordeal_harness)
  target_compile_options(planted-${name} PRIVATE -O0 -w)
  set_target_properties(planted-${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY
                                                                       ${PROJECT_BINARY_DIR}/planted)
endfunction()

add_library(planted_main OBJECT ${PROJECT_SOURCE_DIR}/harness/cli/main.c)
target_link_libraries(planted_main PRIVATE ordeal_harness)

ordeal_plant(touch-the-view lower/lifetimes.c "lives[root->id]" "lives[op->operands[i]->id]")
ordeal_plant(drop-the-offset lower/linear.c "l->how.keeps_offset ? 0 : layout->offset" "0")
ordeal_plant(skip-second-walk lower/allreduce.c "remap(&l)" "(void)0")

# No audit can see these, only a run.
ordeal_plant(reuse-before-barrier lower/slots.c "if (life->is_among_threads)" "if (false)")
ordeal_plant(skip-last-thread lower/allreduce.c "ORD_MIN(half, count - half)"
             "ORD_MIN(half, count - half - 1)")
ordeal_plant(truncate-bf16 lower/bf16_compute.c "bias, 0x7FFF" "bias, 0")

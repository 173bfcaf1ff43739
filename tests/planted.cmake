# Copies of the program that each have one bug in a pass, at planted/DIALECT/NAME in the build
# folder. The edited file is linked ahead of the library, and so takes the true one's place.

include(${PROJECT_SOURCE_DIR}/cmake/Replace.cmake)

function(ordeal_plant name file sound faulty)
  set(original ${PROJECT_SOURCE_DIR}/src/${file})
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${original})
  file(READ ${original} text)
  ordeal_replace_once(text ${name} ${file} "${sound}" "${faulty}")
  set(edited ${CMAKE_CURRENT_BINARY_DIR}/planted-${name}.c)
  file(CONFIGURE OUTPUT ${edited} CONTENT "@text@" @ONLY)

  add_executable(planted-${name} ${edited} $<TARGET_OBJECTS:planted_main>)
  target_link_libraries(planted-${name} PRIVATE ordeal_harness)
  target_compile_options(planted-${name} PRIVATE -O0 -w)
  set_target_properties(planted-${name} PROPERTIES OUTPUT_NAME ${name} RUNTIME_OUTPUT_DIRECTORY
                                                   ${PROJECT_BINARY_DIR}/planted/${dialect})
endfunction()

add_library(planted_main OBJECT ${PROJECT_SOURCE_DIR}/harness/cli/main.c)
target_link_libraries(planted_main PRIVATE ordeal_harness)

foreach(dialect buf spec)
  include(${dialect}/planted.cmake)
endforeach()

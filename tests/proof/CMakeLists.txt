# The bounded proof. It sees only the installed headers.
add_executable(proof count.c dialect.c faults.c graphs.c graph_reference.c main.c modules.c
                     outcome.c reference.c sketch.c universes.c)
target_include_directories(proof PRIVATE ..)
target_link_libraries(proof PRIVATE ordeal_library)
if(ORDEAL_SANITIZE)
  target_compile_options(proof PRIVATE -O0)
endif()

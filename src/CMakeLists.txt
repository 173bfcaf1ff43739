ordeal_require(path XXHASH_INCLUDE_DIR xxhash.h libxxhash-dev)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
add_library(ordeal_library STATIC ${sources})
set_target_properties(ordeal_library PROPERTIES OUTPUT_NAME ordeal)
target_include_directories(ordeal_library PUBLIC include PRIVATE . ${XXHASH_INCLUDE_DIR})

# The library with its internal headers, for the mutators, the harness and the tests.
add_library(ordeal_internals INTERFACE)
target_include_directories(ordeal_internals INTERFACE .)
target_link_libraries(ordeal_internals INTERFACE ordeal_library)

if(NOT ORDEAL_ENGINE)
  install(TARGETS ordeal_library)
  install(DIRECTORY include/ordeal TYPE INCLUDE)
endif()

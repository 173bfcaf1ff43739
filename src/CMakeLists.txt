ordeal_require(path XXHASH_INCLUDE_DIR xxhash.h libxxhash-dev)
ordeal_require(path EXPAT_INCLUDE_DIR expat.h libexpat1-dev)
ordeal_require(library EXPAT_LIBRARY expat libexpat1-dev)
ordeal_require(path JANSSON_INCLUDE_DIR jansson.h libjansson-dev)
ordeal_require(library JANSSON_LIBRARY jansson libjansson-dev)

file(GLOB sources CONFIGURE_DEPENDS */*.c)
file(GLOB importers CONFIGURE_DEPENDS import/*.c)
list(REMOVE_ITEM sources ${importers})
add_library(ordeal_library STATIC ${sources})
set_target_properties(ordeal_library PROPERTIES OUTPUT_NAME ordeal)
target_include_directories(ordeal_library PUBLIC include PRIVATE . ${XXHASH_INCLUDE_DIR})

# The library with its internal headers, for the mutators, the harness and the tests.
add_library(ordeal_internals INTERFACE)
target_include_directories(ordeal_internals INTERFACE .)
target_link_libraries(ordeal_internals INTERFACE ordeal_library)

# The importers stand apart, so that the installed library needs nothing but libc.
add_library(ordeal_importers STATIC ${importers})
target_include_directories(ordeal_importers PRIVATE ${EXPAT_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR})
target_link_libraries(ordeal_importers PUBLIC ordeal_internals
                      PRIVATE ${EXPAT_LIBRARY} ${JANSSON_LIBRARY})

if(NOT ORDEAL_ENGINE)
  install(TARGETS ordeal_library)
  install(DIRECTORY include/ordeal TYPE INCLUDE)
endif()

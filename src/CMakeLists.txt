file(GLOB sources CONFIGURE_DEPENDS */*.c)
file(GLOB importers CONFIGURE_DEPENDS import/*.c)
list(REMOVE_ITEM sources ${importers})

# All that a plugin needs, as it calls the library in the program that loads it.
add_library(ordeal_headers INTERFACE)
add_library(ordeal::headers ALIAS ordeal_headers)
set_target_properties(ordeal_headers PROPERTIES EXPORT_NAME headers)
target_include_directories(ordeal_headers INTERFACE
                           $<BUILD_INTERFACE:${CMAKE_CURRENT_SOURCE_DIR}/include>)
target_compile_features(ordeal_headers INTERFACE c_std_11)

add_library(ordeal_library STATIC ${sources})
add_library(ordeal::ordeal ALIAS ordeal_library)
set_target_properties(ordeal_library PROPERTIES OUTPUT_NAME ordeal EXPORT_NAME ordeal)
target_include_directories(ordeal_library PRIVATE include . ${XXHASH_INCLUDE_DIR})
target_link_libraries(ordeal_library PUBLIC ordeal_headers)
if(lacking)
  return()
endif()

# The library with its internal headers, for the mutators, the harness and the tests.
add_library(ordeal_internals INTERFACE)
target_include_directories(ordeal_internals INTERFACE .)
target_link_libraries(ordeal_internals INTERFACE ordeal_library)

# The importers stand apart, so that the installed library needs nothing but libc.
add_library(ordeal_importers STATIC ${importers})
target_include_directories(ordeal_importers PRIVATE ${EXPAT_INCLUDE_DIR} ${JANSSON_INCLUDE_DIR})
target_link_libraries(ordeal_importers PUBLIC ordeal_internals
                      PRIVATE ${EXPAT_LIBRARY} ${JANSSON_LIBRARY})

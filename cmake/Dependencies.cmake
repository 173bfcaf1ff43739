# Finds the libraries, and lists in `lacking` the packages of those that are not there. An
# enclosing project can do without the program, and then needs only xxHash.

macro(ordeal_look_for kind variable name package)
  cmake_language(CALL find_${kind} ${variable} ${name})
  if(NOT ${variable})
    list(APPEND lacking ${package})
  endif()
endmacro()

set(lacking "")
ordeal_look_for(path XXHASH_INCLUDE_DIR xxhash.h libxxhash-dev)
ordeal_look_for(path EXPAT_INCLUDE_DIR expat.h libexpat1-dev)
ordeal_look_for(library EXPAT_LIBRARY expat libexpat1-dev)
ordeal_look_for(path JANSSON_INCLUDE_DIR jansson.h libjansson-dev)
ordeal_look_for(library JANSSON_LIBRARY jansson libjansson-dev)
list(REMOVE_DUPLICATES lacking)
list(JOIN lacking " " lacking)

if(lacking AND (PROJECT_IS_TOP_LEVEL OR ORDEAL_INSTALL OR NOT XXHASH_INCLUDE_DIR))
  message(FATAL_ERROR "ordeal needs what Debian has in these packages: ${lacking}")
elseif(lacking)
  message(STATUS "ordeal: only the library can be built, as the program needs ${lacking}")
endif()

# Compiler and linker flags for every target.

add_compile_options(-Wall -Wextra -Wconversion -Wshadow -Wstrict-prototypes)
if(ORDEAL_WERROR)
  add_compile_options(-Werror)
endif()

if(ORDEAL_SANITIZE)
  add_compile_options(-fsanitize=address,undefined -fno-sanitize-recover=all
                      -fno-omit-frame-pointer)
  add_link_options(-fsanitize=address,undefined)
endif()

if(ORDEAL_COVERAGE)
  add_compile_options(-fprofile-instr-generate -fcoverage-mapping)
  add_link_options(-fprofile-instr-generate)
endif()

# Stops the configuration unless the file is there, and says which package has it.
macro(ordeal_require kind variable name package)
  cmake_language(CALL find_${kind} ${variable} ${name})
  if(NOT ${variable})
    message(FATAL_ERROR "ordeal needs ${name}: install ${package}, or run ci/setup")
  endif()
endmacro()

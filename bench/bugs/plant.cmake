# cmake -D TO=FOLDER -P plant.cmake: writes FOLDER/src/FILE for each file that has bugs, and their
# names and kinds to FOLDER/bugs.txt. Each edit keeps the sound code beside the faulty, and a
# bit chooses between them at run time, so that one program serves for all the bugs.

cmake_minimum_required(VERSION 3.21)
set(root ${CMAKE_CURRENT_LIST_DIR}/../..)
include(${root}/cmake/Replace.cmake)

function(bug name kind file sound faulty)
  if(NOT file IN_LIST files)
    file(READ ${root}/src/${file} text_${file})
    set(files ${files} ${file} PARENT_SCOPE)
  endif()
  if(NOT "${name} ${kind}" IN_LIST bugs)
    list(APPEND bugs "${name} ${kind}")
    set(bugs "${bugs}" PARENT_SCOPE)
  endif()
  list(LENGTH bugs number)
  if(sound MATCHES ";$")
    set(both "{ if (planted_is_on(${number})) { ${faulty} } else { ${sound} } }")
  else()
    set(both "(planted_is_on(${number}) ? (${faulty}) : (${sound}))")
  endif()
  set(lead "")
  if(ARGC GREATER 5)
    set(lead "${ARGV5}")
  endif()
  ordeal_replace_once(text_${file} ${name} ${file} "${lead}${sound}" "${lead}${both}")
  set(text_${file} "${text_${file}}" PARENT_SCOPE)
endfunction()

include(${CMAKE_CURRENT_LIST_DIR}/bugs.cmake)

foreach(file IN LISTS files)
  set(text "#include \"bugs/planted.h\"\n${text_${file}}")
  file(CONFIGURE OUTPUT ${TO}/src/${file} CONTENT "@text@" @ONLY)
endforeach()
list(JOIN bugs "\n" text)
file(WRITE ${TO}/bugs.txt "${text}\n")

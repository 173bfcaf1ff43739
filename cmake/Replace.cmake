# The edit by which a bug is planted in a copy of a source file.

# `variable` holds the text of src/FILE.
function(ordeal_replace_once variable bug file sound faulty)
  string(FIND "${${variable}}" "${sound}" first)
  string(FIND "${${variable}}" "${sound}" last REVERSE)
  if(first EQUAL -1 OR NOT first EQUAL last)
    message(FATAL_ERROR "The bug ${bug} needs src/${file} to hold this just once: ${sound}")
  endif()
  string(REPLACE "${sound}" "${faulty}" replaced "${${variable}}")
  set(${variable} "${replaced}" PARENT_SCOPE)
endfunction()

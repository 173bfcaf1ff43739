# A script that writes the style and the script of report.html, from the folder FROM, into the C file
# TO. Each comes with the hash by which the page's Content-Security-Policy lets it in.

function(sha256_in_base64 file variable)
  set(alphabet "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/")
  file(SHA256 ${file} hex)
  string(REGEX MATCHALL "..." triples "${hex}00")
  set(text "")
  foreach(triple IN LISTS triples)
    foreach(half ">> 6" "& 63")
      math(EXPR at "0x${triple} ${half}")
      string(SUBSTRING ${alphabet} ${at} 1 letter)
      string(APPEND text ${letter})
    endforeach()
  endforeach()
  string(SUBSTRING ${text} 0 43 text)
  set(${variable} "${text}=" PARENT_SCOPE)
endfunction()

function(embed name file)
  file(READ ${file} hex HEX)
  string(REGEX REPLACE "(..)" "'\\\\x\\1'," bytes ${hex})
  sha256_in_base64(${file} hash)
  file(APPEND ${TO} "const ord_asset ${name} = {\"${hash}\", (const char[]){${bytes}0}};\n")
endfunction()

file(WRITE ${TO} "#include \"report/page_assets.h\"\n")
embed(ord_page_style ${FROM}/page.css)
embed(ord_page_script ${FROM}/page.js)

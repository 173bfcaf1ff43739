# ClusterFuzzLite needs no more. OSS-Fuzz also asks for homepage, main_repo and primary_contact.
language: c
base_os_version: ubuntu-24-04
fuzzing_engines:
  - libfuzzer
# MSan would need Jansson and Expat built with it.
sanitizers:
  - address
  - undefined

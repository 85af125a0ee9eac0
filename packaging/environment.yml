channels:
  - conda-forge
  - nodefaults
dependencies:
  - libtorch=2.13.0=cpu_generic*
  - libsentencepiece=0.2.1
  - libhwy=1.4

# The flags of each host compiler, and of the sanitizers. Windows takes MSVC, since nvcc accepts no other there.
set(TESSERA_SANITIZER "" CACHE STRING "address (with leaks and undefined behaviour), thread, or nothing")

# No fast math on the host, and no fusing but what the source asks for: the watertight test depends on it.
if(MSVC)
  if(MSVC_VERSION LESS 1940)
    message(FATAL_ERROR "Tessera needs Visual Studio 2022 17.10 or later")
  endif()
  # The user then needs no redistributable.
  set(CMAKE_MSVC_RUNTIME_LIBRARY MultiThreaded)
  add_compile_options(/W3 /fp:precise /permissive- /Zc:preprocessor /utf-8 /bigobj)
  add_compile_definitions(NOMINMAX WIN32_LEAN_AND_MEAN _CRT_SECURE_NO_WARNINGS)
  set(AVX2_FLAGS /arch:AVX2)
  set(ANY_PROCESSOR_FLAGS /arch:SSE2)
  set(NVCC_HOST_FLAGS /MT,/Zc:preprocessor,/utf-8,/bigobj)
else()
  add_compile_options(-Wall -Wextra -Wshadow -ffp-contract=off -fno-math-errno -fno-strict-aliasing)
  set(AVX2_FLAGS -mavx2 -mfma -mbmi -mbmi2)
  set(ANY_PROCESSOR_FLAGS -mno-avx -mno-bmi -mno-bmi2)
  set(NVCC_HOST_FLAGS -fPIC,-fvisibility=hidden)
  # Packing neighbouring scalars into vectors costs the kernels more than it saves.
  set(CPU_KERNEL_FLAGS -fno-tree-slp-vectorize)
  set(QUICK_BUILD_FLAGS -O1)
endif()

if(TESSERA_SANITIZER STREQUAL "address")
  # The library's assertions catch an index that is past a vector's size but within its block.
  set(sanitizer_flags -fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS)
elseif(TESSERA_SANITIZER STREQUAL "thread")
  set(sanitizer_flags -fsanitize=thread)
elseif(TESSERA_SANITIZER)
  message(FATAL_ERROR "TESSERA_SANITIZER must be address, thread, or nothing")
endif()
if(TESSERA_SANITIZER)
  add_compile_options(${sanitizer_flags} -O1 -g1 -fno-omit-frame-pointer)
  add_link_options(${sanitizer_flags})
endif()

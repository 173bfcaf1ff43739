/* Defines ORD_ASAN in builds that have AddressSanitizer, under GCC or Clang; and ORD_MSAN. */
#ifndef ORD_SUPPORT_ASAN_H
#define ORD_SUPPORT_ASAN_H

#if defined(__SANITIZE_ADDRESS__)
#define ORD_ASAN 1
#elif defined(__has_feature)
#if __has_feature(address_sanitizer)
#define ORD_ASAN 1
#elif __has_feature(memory_sanitizer)
#define ORD_MSAN 1
#endif
#endif

#endif

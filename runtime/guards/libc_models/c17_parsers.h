// The C library's number parsers as they were before C23 added the prefix "0b". From glibc 2.38 on, the usual
// names mean the C23 functions in every C++ program, so also in the models.
#pragma once

namespace saber::guards::c17 {

long strtol(const char* text, char** end, int base) noexcept asm("strtol");
unsigned long strtoul(const char* text, char** end, int base) noexcept asm("strtoul");
long wcstol(const wchar_t* text, wchar_t** end, int base) noexcept asm("wcstol");
unsigned long wcstoul(const wchar_t* text, wchar_t** end, int base) noexcept asm("wcstoul");
int sscanf(const char* text, const char* format, ...) noexcept asm("__isoc99_sscanf");

}  // namespace saber::guards::c17

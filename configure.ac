AC_PREREQ([2.71])
AC_INIT([libreload], [1.0.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_SRCDIR([include/reload/reload.h])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_COMPILE_IFELSE([AC_LANG_SOURCE([[#if __GNUC__ < 16 && __clang_major__ < 22
#error
#endif]])], [], [AC_MSG_ERROR([libreload needs GCC 16 or Clang 22, or later; name one with CC=])])
# The only C++ is the benchmark's peers. At -O2, simdjson runs at a third of its speed.
: "${CXXFLAGS=-g -O3}"
AC_PROG_CXX
AM_PROG_AR
LT_INIT([win32-dll])
AC_CHECK_TOOL([OBJCOPY], [objcopy], [no])
PKG_PROG_PKG_CONFIG
PKG_INSTALLDIR

AS_CASE([$host_os], [mingw*], [windows=yes], [windows=no])
AM_CONDITIONAL([WINDOWS], [test "$windows" = yes])
AM_CONDITIONAL([SHARED], [test "$enable_shared" = yes])
AM_CONDITIONAL([SEALED_ARCHIVE], [test "$enable_static" = yes && test "$OBJCOPY" != no])
AS_IF([test "$windows" = no], [AC_SEARCH_LIBS([pthread_mutex_trylock], [pthread])])

dnl RELOAD_OPTIONAL(VARIABLE, name, modules, purpose, default)
dnl Adds --with-name and the conditional HAVE_VARIABLE. The first pkg-config module found is used.
AC_DEFUN([RELOAD_OPTIONAL], [
    AC_ARG_WITH([$2], [AS_HELP_STRING([--without-$2], [leave out $4])], [], [with_$2=$5])
    have_$2=no
    AS_IF([test "$with_$2" != no], [
        for module in $3; do
            PKG_CHECK_MODULES([$1], [$module], [have_$2=yes; break], [:])
        done])
    AS_IF([test "$with_$2,$have_$2" = yes,no],
        [AC_MSG_ERROR([$2 was not found; install it, or pass --without-$2 to leave out $4])])
    AS_IF([test "$have_$2" = no], [skipped="$skipped
  without $2: $4"])
    AM_CONDITIONAL([HAVE_$1], [test "$have_$2" = yes])])

RELOAD_OPTIONAL([ZLIB], [zlib], [zlib], [gzip input and output], [yes])
AS_IF([test "$have_zlib" = yes], [AC_DEFINE([HAVE_ZLIB], [1], [Define to read and write gzip.])])
RELOAD_OPTIONAL([EXPAT], [expat], [expat], [xml2reload], [check])
RELOAD_OPTIONAL([LUA], [lua], [lua5.4 lua-5.4 lua54], [the Lua module], [check])
RELOAD_OPTIONAL([CRITERION], [criterion], [criterion], [the unit tests], [check])
RELOAD_OPTIONAL([PEERS], [peers], ['msgpack libbson-1.0 flatbuffers simdjson pugixml'],
    [the benchmark], [check])

# iconv is in the C library or in libiconv. Only the tools need it, so it is kept out of LIBS.
library_libs=$LIBS
for ICONV_LIBS in '' -liconv; do
    LIBS="$ICONV_LIBS $library_libs"
    AC_LINK_IFELSE([AC_LANG_PROGRAM([#include <iconv.h>], [iconv_open("", "");])],
        [have_iconv=yes; break])
done
LIBS=$library_libs
AS_IF([test "$have_iconv" = yes], [AC_DEFINE([HAVE_ICONV], [1], [Define to read other encodings.])],
    [ICONV_LIBS=])
AS_IF([test "$have_iconv" != yes && test "$windows" = no], [skipped="$skipped
  without iconv: --encoding, and text in UTF-16"])
AC_SUBST([ICONV_LIBS])

AC_ARG_ENABLE([fuzzing],
    [AS_HELP_STRING([--enable-fuzzing], [link the fuzz targets with clang's libFuzzer])])
AM_CONDITIONAL([FUZZING], [test "$enable_fuzzing" = yes])
AC_SUBST([LIBFUZZER], [-fsanitize=fuzzer])

dnl RELOAD_TRY_FLAG(VARIABLE, flag): appends the flag if a program compiles and links with it.
AC_DEFUN([RELOAD_TRY_FLAG], [
    AC_MSG_CHECKING([whether $CC takes $2])
    plain_cflags=$CFLAGS
    CFLAGS="$CFLAGS -Werror $2"
    AC_LINK_IFELSE([AC_LANG_PROGRAM()], [$1="$$1 $2"; AC_MSG_RESULT([yes])], [AC_MSG_RESULT([no])])
    CFLAGS=$plain_cflags
    AC_SUBST([$1])])

# Calls from the library to its own exported functions are direct, and may be inlined.
RELOAD_TRY_FLAG([LIBRARY_CFLAGS], [-fno-semantic-interposition])
# Packing a record's fields into a vector takes more instructions than storing them.
RELOAD_TRY_FLAG([LIBRARY_CFLAGS], [-fno-tree-slp-vectorize])
AS_IF([test "$windows" = no], [
    RELOAD_TRY_FLAG([LIBRARY_LDFLAGS], [-Wl,-Bsymbolic-functions])
    RELOAD_TRY_FLAG([LIBRARY_LDFLAGS], [-Wl,--version-script=$srcdir/lib/reload.map])], [
    # Otherwise gcc makes a global .refptr.NAME for an internal name, which a program's could join.
    RELOAD_TRY_FLAG([LIBRARY_CFLAGS], [-mcmodel=small])
    # mingw-w64's isnan and isinf macros set this warning off.
    RELOAD_TRY_FLAG([PLATFORM_CFLAGS], [-Wno-float-conversion])])

AC_CONFIG_FILES([Makefile reload.pc:lib/reload.pc.in reload-lua.pc:lib/lua/reload-lua.pc.in])
AC_OUTPUT

AS_IF([test -n "$skipped"], [AC_MSG_NOTICE([left out of this build:$skipped])])

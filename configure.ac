AC_INIT([libreload], [1.0.0])
AC_CONFIG_AUX_DIR([build-aux])
AC_CONFIG_MACRO_DIRS([m4])
AC_CONFIG_SRCDIR([include/reload/reload.h])
AM_INIT_AUTOMAKE([foreign subdir-objects -Wall])
AM_SILENT_RULES([yes])

AC_PROG_CC
AC_PROG_CXX
AM_PROG_AR
LT_INIT([win32-dll])
PKG_PROG_PKG_CONFIG

AM_CONDITIONAL([WINDOWS], [case $host_os in mingw*) true ;; *) false ;; esac])

PKG_CHECK_MODULES([ZLIB], [zlib], [AC_DEFINE([HAVE_ZLIB], [1], [Define to read and write gzip.])])
PKG_CHECK_MODULES([CRITERION], [criterion], [have_criterion=yes], [have_criterion=no])
AM_CONDITIONAL([HAVE_CRITERION], [test "$have_criterion" = yes])
PKG_CHECK_MODULES([EXPAT], [expat], [have_expat=yes], [have_expat=no])
AM_CONDITIONAL([HAVE_EXPAT], [test "$have_expat" = yes])
PKG_CHECK_MODULES([LUA], [lua5.4], [have_lua=yes], [have_lua=no])
AM_CONDITIONAL([HAVE_LUA], [test "$have_lua" = yes])

AC_CONFIG_FILES([Makefile])
AC_OUTPUT

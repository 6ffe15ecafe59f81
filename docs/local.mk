dist_man_MANS += docs/libreload.3
EXTRA_DIST += $(srcdir)/docs/*.md docs/performance.svg $(srcdir)/spec/*.md

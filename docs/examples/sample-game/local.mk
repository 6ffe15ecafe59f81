# The sample game and its saved game, built from their text forms by the project's own tools.
sample_sources = \
	docs/examples/sample-game/archinym.lmp \
	docs/examples/sample-game/general.reld.kdl \
	docs/examples/sample-game/heroes.reld.kdl \
	docs/examples/sample-game/slicetree_0_0.reld.kdl
EXTRA_DIST += $(sample_sources) docs/examples/sample-game/save.rsav.kdl
check_DATA += sample.rpg save.rsav
CLEANFILES += sample.rpg save.rsav

sample.rpg: $(sample_sources) txt2reload$(EXEEXT) reloadtool$(EXEEXT)
	$(AM_V_GEN)rm -rf $@ sample.rpgdir && mkdir sample.rpgdir
	$(AM_V_at)cat $(srcdir)/docs/examples/sample-game/archinym.lmp >sample.rpgdir/archinym.lmp
	$(AM_V_at)for text in $(srcdir)/docs/examples/sample-game/*.reld.kdl; do \
		./txt2reload "$$text" "sample.rpgdir/$$(basename "$$text" .kdl)" || exit; \
	done
	$(AM_V_at)./reloadtool pack sample.rpgdir $@ && rm -r sample.rpgdir

save.rsav: docs/examples/sample-game/save.rsav.kdl txt2reload$(EXEEXT)
	$(AM_V_GEN)rm -f $@ && ./txt2reload $(srcdir)/docs/examples/sample-game/save.rsav.kdl $@

package family

// Wide has about the given number of clauses, each variable in only a few: a
// chain of implications whose every link takes a split on a variable of its own.
// The proof has a short lemma for each link, so its cost is all in sheer size.
func Wide(clauses int32) (Formula, Proof) {
	links := clauses / 4
	f := Formula{{1}, {-(3*links + 1)}}
	link := func(i int32) (from, to int32, clauses Formula) {
		// Links that are neighbours in the chain are far apart in the numbering.
		place := func(i int32) int32 { return 3*int32(int64(i)*1_000_003%int64(links)) + 1 }
		from, to = place(i), place(i+1)
		if i+1 == links {
			to = 3*links + 1
		}
		x, y := from+1, from+2
		return from, to, Formula{{-from, x, y}, {-from, x, -y}, {-x, to, y}, {-x, to, -y}}
	}
	for i := range links {
		_, _, clauses := link(i)
		f = append(f, clauses...)
	}
	return f, func(add, remove Sink) {
		for i := range links {
			from, to, clauses := link(i)
			add(-from, from+1)
			add(-from, to)
			remove.each(clauses)
		}
		add()
	}
}

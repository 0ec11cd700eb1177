package family

// Chessboard says that dominoes cover a square board that lacks two opposite corners.
// Each place for a domino is a variable, and each cell is under just one domino.
func Chessboard(side int) Formula {
	first, last := 1, side*side-2 // the cells that are left, numbered row by row
	covers := make(Formula, last+1)
	var dominoes int32
	place := func(cell, neighbour int) {
		if neighbour <= last {
			dominoes++
			covers[cell], covers[neighbour] = append(covers[cell], dominoes), append(covers[neighbour], dominoes)
		}
	}
	for cell := first; cell <= last; cell++ {
		place(cell, cell+side)
		if (cell+1)%side != 0 {
			place(cell, cell+1)
		}
	}
	var noOverlap Formula
	for _, cover := range covers {
		for i, a := range cover {
			for _, b := range cover[i+1:] {
				noOverlap = append(noOverlap, []int32{-a, -b})
			}
		}
	}
	return append(covers[first:], noOverlap...)
}

package flat

// The two constants, which are the literals of variable 0. No clause has them, but a witness may map to them.
const (
	False Lit = padding
	True  Lit = 1
)

// A Mapping sends a literal to another, or to a constant, and so its negation to the other's negation.
// A witness is a list of them, which apply all at once.
type Mapping struct{ From, To Lit }

// A substitution is a witness as a table. It endangers a literal if it sends that neither to
// itself nor to True. A clause with no such literal implies its own image.
//
// Invariant: between lemmas, each literal is its own image.
type substitution struct {
	images []Lit // by variable: the image of its positive literal
}

// imageOf looks a literal up in a substitution's table. A literal and its negation have opposite images.
func imageOf(images []Lit, l Lit) Lit { return images[l>>1] ^ (l & 1) }

// send gives a literal a new image.
func (s *substitution) send(l, image Lit) { s.images[l>>1] = image ^ (l & 1) }

// widen makes room for the literals below width.
func (s *substitution) widen(width int) {
	known, variables := len(s.images), width>>1
	if known >= variables {
		return
	}
	s.images = append(s.images, make([]Lit, variables-known)...)
	for i := range variables - known {
		s.images[known+i] = Lit(2 * (known + i))
	}
}

// enter takes a witness. It stops and returns false at a variable that has been moved already.
func (s *substitution) enter(witness []Mapping) bool {
	for _, m := range witness {
		if imageOf(s.images, m.From) != m.From {
			return false
		}
		s.send(m.From, m.To)
	}
	return true
}

// undo makes the witness's variables their own images again.
func (s *substitution) undo(witness []Mapping) {
	for _, m := range witness {
		s.send(m.From, m.From)
	}
}

// endangers reports whether a literal is in danger, given its image.
func endangers(l, image Lit) bool { return image != l && image != True }

// endangered counts the endangered literals of a clause.
func (s *substitution) endangered(clause []Lit) int {
	found := 0
	for _, l := range clause {
		if endangers(l, imageOf(s.images, l)) {
			found++
		}
	}
	return found
}

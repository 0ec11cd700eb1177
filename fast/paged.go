package fast

// A paged is a list that is stored in pages. Unlike a slice, it is not copied as
// it grows, so it never needs twice its size in memory.
type paged[T any] struct {
	pages [][]T
	size  int
}

const pageSize = 1 << 12

func (p *paged[T]) push(item T) {
	if p.size%pageSize == 0 {
		// The first page starts empty and grows, so that a short list stays small.
		p.pages = append(p.pages, make([]T, 0, min(p.size, pageSize)))
	}
	last := &p.pages[len(p.pages)-1]
	*last = append(*last, item)
	p.size++
}

func (p *paged[T]) at(i int) T { return p.pages[uint(i)/pageSize][uint(i)%pageSize] }

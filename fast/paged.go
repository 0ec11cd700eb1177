package fast

// A paged is a list that grows without being copied, and so without ever
// needing twice its size.
type paged[T any] struct {
	pages [][]T
	size  int
}

const pageSize = 1 << 12

func (p *paged[T]) push(item T) {
	if p.size%pageSize == 0 {
		p.pages = append(p.pages, nil)
		if p.size > 0 {
			p.pages[len(p.pages)-1] = make([]T, 0, pageSize)
		}
	}
	last := &p.pages[len(p.pages)-1]
	*last = append(*last, item)
	p.size++
}

func (p *paged[T]) at(i int) T { return p.pages[uint(i)/pageSize][uint(i)%pageSize] }

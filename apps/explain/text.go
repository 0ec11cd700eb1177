package explain

import (
	"context"
	"io"
	"strings"

	"golang.org/x/sync/errgroup"

	"github.com/lratify/lratify/internal/guard"
)

// batchLines is about how many lines are handed to the writer at once.
const batchLines = 4096

// WriteText writes the paragraphs of a span as they come, as there may be millions, and
// reports whether there was any. A second goroutine puts them in words and writes them.
func (s *Story) WriteText(ctx context.Context, w io.Writer, span Span) (told bool, _ error) {
	group, ctx := errgroup.WithContext(ctx)
	batches := make(chan []*Lemma, 2)
	var deletions []string
	group.Go(func() error { return guard.Run(func() error { return writeBatches(w, batches) }) })
	group.Go(func() error {
		defer close(batches)
		var batch []*Lemma
		lines := 0
		handOver := func() {
			select {
			case batches <- batch:
			case <-ctx.Done():
			}
			batch, lines = nil, 0
		}
		defer handOver()
		return guard.Run(func() (err error) {
			deletions, err = s.tell(ctx, span, detail{}, func(lemma *Lemma) bool {
				batch, told = append(batch, lemma), true
				if lines += lemma.lines(); lines >= batchLines {
					handOver()
				}
				return true
			})
			return err
		})
	})
	err := group.Wait()
	if err == nil && len(deletions) > 0 {
		_, err = io.WriteString(w, strings.Join(deletions, "\n")+"\n\n")
	}
	return told, err
}

func writeBatches(w io.Writer, batches <-chan []*Lemma) error {
	var text []byte
	for batch := range batches {
		text = text[:0]
		for _, lemma := range batch {
			text = lemma.appendParagraph(text)
		}
		if len(text) == 0 {
			continue
		}
		if _, err := w.Write(text); err != nil {
			return err
		}
	}
	return nil
}

// lines estimates the length of the paragraph.
func (l *Lemma) lines() int {
	lines := len(l.Deletions) + len(l.Literals)
	for _, e := range l.Episodes {
		lines += 2 + len(e.Units)
	}
	return lines
}

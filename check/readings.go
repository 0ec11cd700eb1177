package check

// This file checks a proof whose repeated literals may or may not open witnesses.

import (
	"context"
	"errors"
	"fmt"
	"io"
	"math"

	"github.com/lratify/lratify/format"
	"github.com/lratify/lratify/internal/codec"
	"github.com/lratify/lratify/internal/trusted"
)

// keptForward is how much of a stream with witnesses is kept for a second reading, if its lemmas are
// checked as they come. A repeated literal that is mistaken for a witness then shows at once.
const keptForward = 16 << 20

// checkReadings checks a proof with any witnesses that it seems to have. If that fails, it tries
// them as repeated literals. So witnesses are looked for only where both files can be read again.
func checkReadings(ctx context.Context, s *Session, formula *trusted.Source, file *codec.File, again func() io.Reader) (Result, error) {
	backward := s.options.backward() && !file.Format.Hinted()
	switch {
	case s.options.Format != Auto:
	case backward:
		file.AllowWitnesses(again, math.MaxInt)
		s.keepKernel = !formula.Reloadable()
	case formula.Reloadable():
		file.AllowWitnesses(again, keptForward)
	}
	result, err := checkFile(ctx, s, formula, file)
	if !isFault(result, err) || result.Format == Model {
		return result, err
	}
	plain := file.Plain()
	if plain == nil {
		return result, err
	}
	second, secondErr := s.reload(ctx, formula)
	if secondErr != nil {
		return result, err
	}
	plainResult, plainErr := checkFile(ctx, second, formula, plain)
	rejection, _ := errors.AsType[*Rejection](plainErr)
	switch {
	case plainResult.Verdict == Derivation:
		// Most wrong witnesses make a valid line of DRAT, such as a tautology. So only a refutation shows that they are none.
		return result, withNote(err, fmt.Sprintf("if the proof has no witnesses, only repeated literals, give --format %v", plain.Format))
	case !isFault(plainResult, plainErr):
		return plainResult, plainErr
	case rejection != nil && len(rejection.Lemma) > 0 && format.SecondPivot(rejection.Lemma) == 0 && rejection.Position != positionOf(err):
		return result, withNote(err, fmt.Sprintf("read with no witnesses, as by --format %v, the proof fails at %v", plain.Format, rejection.Position))
	}
	return result, err
}

// withNote adds a line to a rejection, or to the error of a malformed file.
func withNote(err error, note string) error {
	if rejection, ok := errors.AsType[*Rejection](err); ok {
		rejection.Notes = append(rejection.Notes, note)
		return err
	}
	return fmt.Errorf("%w\n  %s", err, note)
}

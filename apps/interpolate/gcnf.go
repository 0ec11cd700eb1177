package interpolate

import (
	"errors"
	"fmt"
	"io"
	"strconv"
	"strings"

	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/internal/codec/wire"
	"github.com/lratify/lratify/internal/trusted"
)

const leniencyAdvice = "\n  --lenient-header takes the clauses as they are"

// ReadGCNF reads "p gcnf VARIABLES CLAUSES GROUPS", and clauses that open with
// "{GROUP}". Those of the groups up to the cut are A's. With lenientHeader the file may go beyond the counts.
func ReadGCNF(name string, file io.Reader, cut int64, lenientHeader bool) (split Split, err error) {
	s := wire.NewScanner(name, trusted.Unpack(file))
	wellFormed := s.Word() == "p" && s.Word() == "gcnf"
	var counts [3]int64
	for i := range counts {
		counts[i], err = strconv.ParseInt(s.Word(), 10, 64)
		wellFormed = wellFormed && err == nil
	}
	if !wellFormed {
		return split, s.Fail(s.Position(), errors.New(`a GCNF file opens with "p gcnf VARIABLES CLAUSES GROUPS"`))
	}
	header, lastGroup := s.Position(), counts[2]
	for _, more := s.Peek(); more; _, more = s.Peek() {
		at, word := s.Position(), s.Word()
		group, err := strconv.ParseInt(strings.Trim(word, "{}"), 10, 64)
		if err != nil || word != fmt.Sprintf("{%d}", group) || group < 0 {
			return split, s.Fail(at, fmt.Errorf("a clause opens with its group, such as {1}, not with %q", word))
		}
		if lastGroup = max(lastGroup, group); lastGroup > counts[2] && !lenientHeader {
			return split, s.Fail(at, fmt.Errorf("the header has the groups {0} to {%d}, and not %s%s", counts[2], word, leniencyAdvice))
		}
		clause, err := s.Literals(flat.MaxVariable)
		if err != nil {
			return split, err
		}
		side := A
		if group > cut {
			side = B
		}
		split.Formula, split.Sides = append(split.Formula, clause), append(split.Sides, side)
	}
	if _, err := s.Start(); err != io.EOF {
		return split, err
	}
	if cut < 0 || cut >= lastGroup {
		return split, s.Fail(header, fmt.Errorf("the groups are 0 to %d, so a cut after %d leaves A or B none", lastGroup, cut))
	}
	if clauses, largest := int64(len(split.Formula)), split.Formula.Variables(); !lenientHeader && (clauses != counts[1] || int64(largest) > counts[0]) {
		return split, s.Fail(s.Position(), fmt.Errorf("the file has %d clauses and variables up to %d, which is not what its header says%s", clauses, largest, leniencyAdvice))
	}
	return split, nil
}

package bundle

import (
	"bufio"
	"bytes"
	"errors"
	"io"

	"github.com/lratify/lratify/check"
	"github.com/lratify/lratify/flat"
	"github.com/lratify/lratify/format/dimacs"
	"github.com/lratify/lratify/internal/input"
	"github.com/lratify/lratify/internal/trusted"
)

// Load parses a file and keeps its bytes, so that what is hashed is what is
// checked. It reads no further than the parser's first fault.
func Load[T any](path string, parse func(name string, file io.Reader) (T, error)) (_ Input, parsed T, err error) {
	in, err := input.Open(path)
	if err != nil {
		return Input{}, parsed, err
	}
	var data bytes.Buffer
	if parsed, err = parse(in.Name, io.TeeReader(in, &data)); err != nil {
		return Input{}, parsed, err
	}
	if _, err := data.ReadFrom(in); err != nil {
		return Input{}, parsed, &check.InputError{File: in.Name, Cause: err}
	}
	return Input{File: NewFile("", path, Sum(data.Bytes())), Data: data.Bytes()}, parsed, nil
}

// LoadText is [Load] for text that is parsed later. It stops at a zero byte, as the file may then have no end.
func LoadText(path string) (Input, error) {
	in, _, err := Load(path, func(name string, file io.Reader) (none struct{}, _ error) {
		if _, err := bufio.NewReader(trusted.Unpack(file)).ReadString(0); err == nil { // the parser meets any other fault again
			return none, &check.InputError{File: name, Cause: errors.New("unexpected byte 0x00 in a text file")}
		}
		return none, nil
	})
	return in, err
}

// A Formula is a DIMACS file, and the number of variables that its header gives.
type Formula struct {
	Input
	Clauses  dimacs.Formula
	declared int
}

// LoadFormula is [Load] for DIMACS.
func LoadFormula(path string, lenientHeader bool) (f Formula, err error) {
	f.Input, f.Clauses, err = Load(path, func(name string, file io.Reader) (clauses dimacs.Formula, err error) {
		clauses, f.declared, err = check.ReadFormula(name, file, lenientHeader)
		return clauses, err
	})
	return f, err
}

// Variables returns how many variables a model should list: those that the clauses
// use or, if that is more and within the limit, those that the header declares.
func (f Formula) Variables() int32 {
	if f.declared > flat.MaxVariable {
		return f.Clauses.Variables()
	}
	return max(f.Clauses.Variables(), int32(f.declared))
}

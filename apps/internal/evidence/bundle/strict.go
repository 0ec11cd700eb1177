package bundle

// This file reads JSON so that every other reader sees the same values.

import (
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"
	"sync"

	"github.com/go-json-experiment/json"
	"github.com/go-json-experiment/json/jsontext"
)

// UnmarshalExact reads JSON that is part of a claim. It refuses a repeated name,
// invalid UTF-8, and any name that the value has no field for.
func UnmarshalExact(text []byte, value any) error {
	return json.Unmarshal(text, value, json.RejectUnknownMembers(true))
}

// exact is a T that is read with [UnmarshalExact].
type exact[T any] struct{ value T }

func (e *exact[T]) UnmarshalJSON(text []byte) error { return UnmarshalExact(text, &e.value) }

func (e exact[T]) MarshalJSON() ([]byte, error) {
	return json.Marshal(e.value, json.Deterministic(true), jsontext.AllowInvalidUTF8(true))
}

// unmarshal ignores unknown names, as in-toto asks, unless they differ from a
// known one only by case: many readers would take them for that one.
func unmarshal[T any](text jsontext.Value) (value T, err error) {
	if err := json.Unmarshal(text, &value); err != nil {
		return value, err
	}
	return value, checkCase(jsontext.NewDecoder(bytes.NewBuffer(text), jsontext.AllowDuplicateNames(true)), reflect.TypeFor[T]())
}

// reword puts an error of the JSON library without its Go types.
func reword(err error) error {
	if syntax, ok := errors.AsType[*jsontext.SyntacticError](err); ok {
		return fmt.Errorf("bad JSON at byte %d: %w", syntax.ByteOffset+1, syntax.Err)
	}
	if misfit, ok := errors.AsType[*json.SemanticError](err); ok {
		return fmt.Errorf("in %q: %w", misfit.JSONPointer, cmp.Or(misfit.Err, errors.New("the value is of the wrong type")))
	}
	return err
}

// checkCase reads one value, which is known to unmarshal into the type.
func checkCase(in *jsontext.Decoder, t reflect.Type) error {
	switch opens := in.PeekKind(); {
	case t.Kind() == reflect.Pointer:
		return checkCase(in, t.Elem())
	case opens == '[' && t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct:
		return eachInside(in, func() error { return checkCase(in, t.Elem()) })
	case opens == '{' && t.Kind() == reflect.Struct:
		fields := fieldsOf(t)
		return eachInside(in, func() error {
			token, err := in.ReadToken()
			if err != nil {
				return err
			}
			name := token.String()
			for _, field := range fields {
				if name == field.name {
					return checkCase(in, field.Type)
				} else if strings.EqualFold(name, field.name) {
					return fmt.Errorf("the name %q differs from %q only by case, so JSON readers would disagree", name, field.name)
				}
			}
			return in.SkipValue()
		})
	}
	return in.SkipValue()
}

// eachInside calls read until the array or the object that comes next is used up.
func eachInside(in *jsontext.Decoder, read func() error) error {
	_, err := in.ReadToken()
	for err == nil && in.PeekKind() != ']' && in.PeekKind() != '}' {
		err = read()
	}
	if err == nil {
		_, err = in.ReadToken()
	}
	return err
}

type field struct {
	name string // in JSON
	reflect.Type
}

var fieldsByType sync.Map

func fieldsOf(t reflect.Type) (fields []field) {
	if known, ok := fieldsByType.Load(t); ok {
		return known.([]field)
	}
	for f := range t.Fields() {
		if name, _, _ := strings.Cut(f.Tag.Get("json"), ","); f.IsExported() {
			fields = append(fields, field{name, f.Type})
		}
	}
	fieldsByType.Store(t, fields)
	return fields
}

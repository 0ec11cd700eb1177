package bundle

// This file reads JSON so that every other reader sees the same values.

import (
	"cmp"
	"errors"
	"fmt"
	"reflect"
	"strings"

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
	return value, checkCase(text, reflect.TypeFor[T]())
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

// checkCase takes text that is known to unmarshal into the type.
func checkCase(text jsontext.Value, t reflect.Type) error {
	switch {
	case t.Kind() == reflect.Pointer:
		return checkCase(text, t.Elem())
	case t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Struct:
		var elements []jsontext.Value
		_ = json.Unmarshal(text, &elements)
		for _, element := range elements {
			if err := checkCase(element, t.Elem()); err != nil {
				return err
			}
		}
	case t.Kind() == reflect.Struct:
		var members map[string]jsontext.Value
		_ = json.Unmarshal(text, &members)
		for field := range t.Fields() {
			known, _, _ := strings.Cut(field.Tag.Get("json"), ",")
			for name := range members {
				if name != known && strings.EqualFold(name, known) {
					return fmt.Errorf("the name %q differs from %q only by case, so JSON readers would disagree", name, known)
				}
			}
			if member, ok := members[known]; ok {
				if err := checkCase(member, field.Type); err != nil {
					return err
				}
			}
		}
	}
	return nil
}

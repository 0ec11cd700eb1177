package main

import (
	"errors"
	"strconv"
	"time"
)

// A duration is a flag's value such as 90s or 2h. A bare number counts seconds,
// as it does for solvers. 0 sets no limit.
type duration time.Duration

func (d *duration) Set(text string) error {
	if _, err := strconv.ParseFloat(text, 64); err == nil {
		text += "s"
	}
	value, err := time.ParseDuration(text)
	if err != nil || value < 0 {
		return errors.New("must be a length of time, such as 90s or 2h")
	}
	*d = duration(value)
	return nil
}

func (d *duration) String() string {
	if *d == 0 {
		return ""
	}
	return time.Duration(*d).String()
}

func (*duration) Type() string { return "duration" }

// Command labs hands out the labs of docs/labs.md, and marks them. Run it in the checkout:
//
//	go run ./labs start|mark LAB NUMBER FOLDER
//
// It exits with 1 if a part is wrong, and with 2 if it could not start or mark the lab.
package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	"github.com/lratify/lratify/labs/internal/lab"
)

func main() {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	defer stop()
	if len(os.Args) != 5 || os.Args[1] != "start" && os.Args[1] != "mark" {
		fail(fmt.Errorf("usage: go run ./labs start|mark LAB NUMBER FOLDER\nThe labs are %s; see docs/labs.md", lab.Names()))
	}
	work, err := lab.Open(ctx, os.Args[2], os.Args[3], os.Args[4])
	if err == nil && os.Args[1] == "start" {
		err = start(work)
	} else if err == nil {
		err = mark(ctx, work)
	}
	if err != nil {
		fail(err)
	}
}

func fail(err error) {
	fmt.Fprintln(os.Stderr, err)
	os.Exit(2)
}

func start(work *lab.Work) error {
	written, err := work.Start()
	for _, path := range written {
		fmt.Println(path)
	}
	return err
}

func mark(ctx context.Context, work *lab.Work) error {
	right, parts := 0, 0
	for part, err := range work.Marks(ctx) {
		parts++
		if _, isMistake := errors.AsType[lab.Mistake](err); isMistake {
			fmt.Printf("wrong  %s: %v\n", part, err)
		} else if err != nil {
			return fmt.Errorf("cannot mark %s: %w", part, err)
		} else {
			fmt.Printf("right  %s\n", part)
			right++
		}
	}
	if fmt.Printf("%d of %d right\n", right, parts); right < parts {
		os.Exit(1)
	}
	return nil
}

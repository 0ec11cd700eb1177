package output

import (
	"errors"
	"io"
	"os"
)

// Create writes a file in place. It suits a scratch file, which need not appear whole.
func Create(path string, write func(io.Writer) error) error {
	file, err := os.Create(path)
	if err != nil {
		return err
	}
	return errors.Join(write(file), file.Close())
}
